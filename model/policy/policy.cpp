#include "model/policy/policy.hpp"

#include <fmt/format.h>

#include "model/policy/access.hpp"
#include "model/policy/merge.hpp"

namespace sandcheck::model {
namespace {

std::string place_in_sandbox(const std::string& folder, const Site& site) {
  return site.options.has("linked-grant followed") ? site.links.follow(folder).end : folder;
}

void add_workspace_grants(PathRules& grants, const Site& site) {
  const std::string cwd = place_in_sandbox(site.places.cwd(), site);
  const std::string workspace = place_in_sandbox(site.places.workspace(), site);
  site.grant(grants, Rule::workspace_grant, Level::writable, cwd);
  if (site.options.has("workspace-grant whole")) {
    if (workspace != cwd) site.grant(grants, Rule::workspace_grant, Level::writable, workspace);
    return;
  }
  if (workspace != cwd || site.options.has("git-grant always"))
    site.grant(grants, Rule::workspace_grant, Level::writable, child_of(workspace, ".git"));
  if (workspace != cwd) site.grant(grants, Rule::repository_grant, Level::readable, workspace);
}

std::string obstacle_under(const Policy& policy, const Site& site) {
  if (site.places.platform() == Platform::windows && policy.has_host_rules() && !policy.is_on(Switch::local))
    return "on Windows host rules need `local` on";
  const Access access(policy, Caller::shell, site);
  std::string obstacle;
  // Nothing can be mounted on a link that the sandbox shows.
  policy.any_grant([&](const PathRule& grant) {
    if (grant.target.empty() || std::ranges::count(policy.denials, grant.target, &PathRule::path) > 0)
      return false;
    if (access.allows(parent_of(site.links.follow(grant.path).links.front()), Level::readable))
      obstacle = fmt::format("the grant `{}` passes through a link in a readable folder", grant.text);
    return !obstacle.empty();
  });
  if (!obstacle.empty() || site.options.has("hidden-cwd runs")) return obstacle;
  const std::string cwd = place_in_sandbox(site.places.cwd(), site);
  const auto lies_inside = [&](const PathRule& rule) { return covers(cwd, rule.path); };
  const bool exists = policy.any_grant(lies_inside) || std::ranges::any_of(policy.denials, lies_inside) ||
                      access.allows(cwd, Level::readable);
  return exists ? "" : "nothing grants the working directory";
}

void add_denial(Policy& policy, Side side, const std::string& text, const Site& site) {
  const auto deny = [&](std::string path) {
    policy.denials.push_back({Rule::denied_entry, Level::denied, side, text, std::move(path)});
  };
  deny(site.places.full_path(text));
  if (site.links.all().empty()) return;
  const std::string path = policy.denials.back().path;
  // Its last name may be a link, reached through others: the entry covers that link, and where it leads.
  const std::string place = site.links.place_of(path);
  if (place != path) deny(place);
  if (std::string end = site.links.follow(place).end; end != place) deny(std::move(end));
}

}  // namespace

Policy effective_policy(const Settings& user, const Settings& managed, const Site& site) {
  Policy policy;
  for (const Switch key : every<Switch>) policy.switches[index_of(key)] = merged_switch(user, managed, key);

  constexpr std::size_t most_workspace_grants = 3;
  policy.own_grants.reserve(user.entries(List::readwrite).size() + user.entries(List::readonly).size() +
                            most_workspace_grants);
  policy.denials.reserve(user.entries(List::denied).size() + managed.entries(List::denied).size());
  const auto take_grants = [&](List list, Rule rule, Level level) {
    for (const std::string& text : user.entries(list)) {
      if (survives(managed, list, text, site.options)) site.grant(policy.own_grants, rule, level, text);
    }
  };
  take_grants(List::readwrite, Rule::readwrite_entry, Level::writable);
  take_grants(List::readonly, Rule::readonly_entry, Level::readable);
  if (policy.is_on(Switch::workspace)) add_workspace_grants(policy.own_grants, site);
  policy.fixed_grants = site.fixed_grants(policy.is_on(Switch::dev_tools));

  for (const Side side : {Side::managed, Side::project}) {
    const Settings& settings = side == Side::managed ? managed : user;
    for (const std::string& text : settings.entries(List::denied)) add_denial(policy, side, text, site);
    for (const std::string& text : settings.entries(List::blocked_hosts))
      policy.blocked_hosts.emplace_back(text);
    for (const std::string& text : settings.entries(List::allowed_hosts)) {
      policy.allowed_hosts[index_of(side)].emplace_back(text);
    }
  }
  policy.obstacle = obstacle_under(policy, site);
  return policy;
}

PathRules Policy::all_grants() const {
  PathRules all = own_grants;
  all.insert(all.end(), fixed_grants->begin(), fixed_grants->end());
  return all;
}

Request::Request(const Operation& operation, const Site& site)
    : action(operation.action), caller(operation.caller), target(operation.target) {
  if (touches_files(action)) {
    spelt = site.places.full_path(target);
    path = site.links.follow(spelt);
    if (action == Action::rename)
      destination = site.links.follow(site.places.full_path(operation.destination));
  } else if (uses_network(action)) {
    host = Host(facts_of(action).host.empty() ? operation.target : facts_of(action).host);
    host_is_local = is_local(host);
  }
}

Verdict verdict(const Policy& policy, const Request& request, const Site& site) {
  if (is_spawned(request.caller) && !policy.obstacle.empty())
    return {Outcome::unavailable, Rule::no_sandbox_starts, policy.obstacle};
  return touches_files(request.action) ? file_verdict(policy, request, site)
                                       : network_verdict(policy, request, site);
}

}  // namespace sandcheck::model
