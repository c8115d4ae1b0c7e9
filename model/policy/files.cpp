#include <algorithm>
#include <tuple>

#include "model/policy/policy.hpp"

namespace sandcheck::model {
namespace {

/// Of two grants that cover one path, the greater decides. An automatic readable grant only fills gaps.
auto precedence(const PathRule& grant) {
  const bool fills_gaps = !grant.is_entry() && grant.level == Level::readable;
  return std::tuple(!fills_gaps, grant.path.size(), grant.level == Level::readable);
}

Verdict access(const Policy& policy, std::string_view path, Level needed, const Options& options) {
  const PathRule* denial = deepest_cover(policy.denials, path);
  const PathRule* best = nullptr;
  if (denial == nullptr || options.has("grant-in-deny granted")) {
    for (const PathRule& grant : policy.grants) {
      if (!covers(grant.path, path) || (denial != nullptr && grant.path.size() <= denial->path.size()))
        continue;
      if (best == nullptr || precedence(grant) > precedence(*best)) best = &grant;
    }
  }
  if (best == nullptr) {
    return denial == nullptr ? Verdict{Outcome::deny, Rule::no_grant}
                             : Verdict{Outcome::deny, Rule::denied_entry, denial->text};
  }
  if (needed == Level::writable && best->level != Level::writable)
    return {Outcome::deny, best->rule, best->text};
  return {Outcome::allow, denial == nullptr ? best->rule : Rule::grant_in_denial, best->text};
}

Verdict rename_verdict(const Policy& policy, const Request& request, const Options& options) {
  for (const Links::Route* route : {&request.path, &request.destination}) {
    if (!route->links.empty()) return {Outcome::unspecified, Rule::rename_link, route->links.front()};
  }
  const std::string_view from = request.path.end;
  const std::string_view to = request.destination.end;
  for (const std::string_view name : {from, to}) {
    const Verdict writable = access(policy, name, Level::writable, options);
    if (writable.outcome == Outcome::deny) return writable;
  }
  bool plain = parent_of(from) == parent_of(to);
  for (const std::vector<PathRule>* rules : {&policy.denials, &policy.grants}) {
    for (const PathRule& rule : *rules) {
      if (rule.is_entry() && rule.level != Level::writable && covers(from, rule.path)) {
        return {Outcome::deny, Rule::rename_sheds_rule, rule.text};
      }
      plain = plain && !covers(from, rule.path) && !covers(to, rule.path);
    }
  }
  return plain ? Verdict{Outcome::allow, Rule::rename_in_place}
               : Verdict{Outcome::unspecified, Rule::rename_elsewhere};
}

}  // namespace

const PathRule* deepest_cover(const std::vector<PathRule>& rules, std::string_view path) {
  const PathRule* deepest = nullptr;
  for (const PathRule& rule : rules) {
    if (covers(rule.path, path) && (deepest == nullptr || rule.path.size() > deepest->path.size())) {
      deepest = &rule;
    }
  }
  return deepest;
}

Verdict file_verdict(const Policy& policy, const Request& request, const Options& options) {
  if (request.action == Action::rename) return rename_verdict(policy, request, options);
  for (const std::string& link : request.path.links) {
    if (options.has("grant-in-deny granted") &&
        std::ranges::count(policy.denials, link, &PathRule::path) > 0) {
      return {Outcome::unspecified, Rule::link_denied, link};
    }
  }
  for (const std::string& link : request.path.links) {
    if (access(policy, link, Level::readable, options).outcome == Outcome::deny) {
      return {Outcome::deny, Rule::link_unreadable, link};
    }
  }
  const Level needed = facts_of(request.action).changes_files ? Level::writable : Level::readable;
  return access(policy, request.path.end, needed, options);
}

}  // namespace sandcheck::model
