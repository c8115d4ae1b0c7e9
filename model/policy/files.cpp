#include <algorithm>

#include "model/policy/access.hpp"

namespace sandcheck::model {
namespace {

bool is_denial(const Verdict& verdict) { return verdict.outcome == Outcome::deny; }

/// Whether an entry or automatic grant passes the test.
template <class Test>
bool any_rule(const Policy& policy, const Test& test) {
  return std::ranges::any_of(policy.denials, test) || policy.any_grant(test);
}

Verdict rename_verdict(const Policy& policy, const Request& request, const Site& site) {
  for (const Links::Route* route : {&request.path, &request.destination}) {
    if (!route->links.empty()) return {Outcome::unspecified, Rule::rename_link, route->links.front()};
  }
  const Access access(policy, request.caller, site);
  const std::string_view from = request.path.end;
  const std::string_view to = request.destination.end;
  for (const std::string_view name : {from, to}) {
    if (const Verdict writable = access.at(name, Level::writable); is_denial(writable)) return writable;
  }
  const bool is_guarded = site.options.has("renamed-parent denied");
  if (is_guarded) {
    for (const PathRules* rules : {&policy.denials, &policy.own_grants}) {
      for (const PathRule& rule : *rules) {
        if (rule.is_entry() && rule.level != Level::writable && covers(from, rule.path))
          return {Outcome::deny, Rule::rename_sheds_rule, rule.text};
      }
    }
  }
  if (!is_guarded && !access.allows(parent_of(from), Level::writable))
    return {Outcome::deny, Rule::holder_not_writable, request.target};
  const auto is_in_the_way = [&](const PathRule& rule) {
    return is_guarded ? covers(from, rule.path) || covers(to, rule.path)
                      : rule.path == from || rule.path == to;
  };
  return parent_of(from) == parent_of(to) && !any_rule(policy, is_in_the_way)
             ? Verdict{Outcome::allow, Rule::rename_in_place}
             : Verdict{Outcome::unspecified, Rule::rename_elsewhere};
}

Verdict reach_verdict(const Policy& policy, const Request& request, const Site& site) {
  const Access access(policy, request.caller, site);
  const Level needed = facts_of(request.action).changes_files ? Level::writable : Level::readable;
  if (request.path.links.empty()) return access.at(request.path.end, needed);
  if (site.options.has("linked-grant followed")) {
    return is_spawned(request.caller) ? access.through_mounts(request.spelt, needed)
                                      : access.at(request.path.end, needed);
  }
  for (const std::string& link : request.path.links) {
    if (!site.options.has("grant-in-deny denied") &&
        std::ranges::count(policy.denials, link, &PathRule::path) > 0) {
      return {Outcome::unspecified, Rule::link_denied, link};
    }
  }
  for (const std::string& link : request.path.links) {
    if (!access.allows(link, Level::readable)) return {Outcome::deny, Rule::link_unreadable, link};
  }
  return access.at(request.path.end, needed);
}

/// As with `write`, a folder stands for a file in it.
Verdict deletion_verdict(const Verdict& writable, const Policy& policy, const Request& request,
                         const Site& site) {
  const std::string& path = request.path.end;
  if (site.links.all().contains(site.links.place_of(request.spelt)))
    return {Outcome::unspecified, Rule::delete_link, request.target};
  if (is_denial(writable) || !is_named_like_a_file(path) ||
      !any_rule(policy, [&](const PathRule& rule) { return rule.end() == path; }))
    return writable;
  if (!Access(policy, request.caller, site).allows(parent_of(path), Level::writable))
    return {Outcome::deny, Rule::holder_not_writable, request.target};
  return {Outcome::unspecified, Rule::rule_at_name, request.target};
}

}  // namespace

Verdict file_verdict(const Policy& policy, const Request& request, const Site& site) {
  Verdict verdict = request.action == Action::rename ? rename_verdict(policy, request, site)
                                                     : reach_verdict(policy, request, site);
  if (request.action == Action::erase) verdict = deletion_verdict(verdict, policy, request, site);
  if (request.action == Action::stat && verdict.rule == Rule::no_grant && is_spawned(request.caller) &&
      site.places.platform() == Platform::macos) {
    verdict = {Outcome::allow, Rule::stat_anywhere};
  }
  const std::string_view needed =
      request.action == Action::write ? parent_of(request.path.end) : request.path.end;
  if (verdict.outcome == Outcome::allow && site.links.is_missing(needed))
    return {Outcome::unspecified, Rule::missing_path, needed};
  return verdict;
}

}  // namespace sandcheck::model
