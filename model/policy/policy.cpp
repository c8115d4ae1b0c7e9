#include "model/policy/policy.hpp"

#include "model/policy/merge.hpp"

namespace sandcheck::model {
namespace {

struct FixedGrant {
  Rule rule;
  Level level;
  std::string_view text;
};

constexpr std::array<FixedGrant, 3> constant_grants{{{Rule::temp_grant, Level::writable, "/tmp"},
                                                     {Rule::system_grant, Level::readable, "/usr"},
                                                     {Rule::system_grant, Level::readable, "/etc"}}};

/// The worst case: Copilot's own grants follow the command and the project.
constexpr std::array<FixedGrant, 2> dev_tool_grants{{{Rule::dev_tool_cache, Level::writable, "~/.npm"},
                                                     {Rule::dev_tool_config, Level::readable, "~/.npmrc"}}};

void add_automatic_grants(Policy& policy, const Site& site) {
  const Places& places = site.places;
  const auto grant = [&](Rule rule, Level level, std::string_view text) {
    policy.grants.push_back({rule, level, Side::project, std::string(text), places.full_path(text)});
  };
  for (const FixedGrant& fixed : constant_grants) grant(fixed.rule, fixed.level, fixed.text);
  if (policy.is_on(Switch::workspace)) {
    grant(Rule::workspace_grant, Level::writable, places.cwd());
    if (site.options.has("workspace-grant cwd")) {
      grant(Rule::workspace_grant, Level::writable, child_of(places.workspace(), ".git"));
      grant(Rule::repository_grant, Level::readable, places.workspace());
    } else if (places.workspace() != places.cwd()) {
      grant(Rule::workspace_grant, Level::writable, places.workspace());
    }
  }
  if (policy.is_on(Switch::dev_tools)) {
    for (const FixedGrant& fixed : dev_tool_grants) grant(fixed.rule, fixed.level, fixed.text);
  }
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

  constexpr std::size_t most_automatic_grants = 8;
  policy.grants.reserve(user.entries(List::readwrite).size() + user.entries(List::readonly).size() +
                        most_automatic_grants);
  policy.denials.reserve(user.entries(List::denied).size() + managed.entries(List::denied).size());
  const auto take_grants = [&](List list, Rule rule, Level level) {
    for (const std::string& text : user.entries(list)) {
      if (!survives(managed, list, text, site.options)) continue;
      policy.grants.push_back({rule, level, Side::project, text, site.places.full_path(text)});
    }
  };
  take_grants(List::readwrite, Rule::readwrite_entry, Level::writable);
  take_grants(List::readonly, Rule::readonly_entry, Level::readable);
  add_automatic_grants(policy, site);

  for (const Side side : {Side::managed, Side::project}) {
    const Settings& settings = side == Side::managed ? managed : user;
    for (const std::string& text : settings.entries(List::denied)) add_denial(policy, side, text, site);
    for (const std::string& text : settings.entries(List::blocked_hosts))
      policy.blocked_hosts.emplace_back(text);
    for (const std::string& text : settings.entries(List::allowed_hosts)) {
      policy.allowed_hosts[index_of(side)].emplace_back(text);
    }
  }
  return policy;
}

Request::Request(const Operation& operation, const Site& site)
    : action(operation.action), caller(operation.caller) {
  if (touches_files(action)) {
    path = site.links.follow(site.places.full_path(operation.target));
    if (action == Action::rename)
      destination = site.links.follow(site.places.full_path(operation.destination));
  } else if (uses_network(action)) {
    host = Host(facts_of(action).host.empty() ? operation.target : facts_of(action).host);
    host_is_local = is_local(host);
  }
}

Verdict verdict(const Policy& policy, const Request& request, const Site& site) {
  return touches_files(request.action) ? file_verdict(policy, request, site.options)
                                       : network_verdict(policy, request, site.places.platform());
}

}  // namespace sandcheck::model
