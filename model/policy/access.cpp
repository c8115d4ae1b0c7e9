#include "model/policy/access.hpp"

#include <tuple>

namespace sandcheck::model {

const PathRule* deepest_cover(const PathRules& rules, std::string_view path) {
  const PathRule* deepest = nullptr;
  for (const PathRule& rule : rules) {
    if (covers(rule.path, path) && (deepest == nullptr || rule.path.size() > deepest->path.size())) {
      deepest = &rule;
    }
  }
  return deepest;
}

/// `denied` stands for a grant that this caller does not get.
Level Access::level_of(const PathRule& grant) const {
  if (!site_->options.has("tool-paths by-caller")) return grant.level;
  if (grant.rule == Rule::repository_grant && caller_ == Caller::lsp) return Level::writable;
  if (grant.rule == Rule::gh_cache && !is_shell(caller_)) return Level::denied;
  return grant.rule == Rule::dev_tool_cache && !is_spawned(caller_) ? Level::readable : grant.level;
}

const PathRule* Access::deciding_grant(std::string_view path, const PathRule* denial) const {
  const auto precedence = [&](const PathRule& grant) {
    const bool is_readonly = level_of(grant) == Level::readable;
    const bool fills_gaps =
        is_readonly && !grant.is_entry() && site_->options.has("readable-grants fill-gaps");
    return std::tuple(!fills_gaps, grant.path.size(), grant.rule != Rule::repository_grant, is_readonly);
  };
  const PathRule* best = nullptr;
  policy_->any_grant([&](const PathRule& grant) {
    if (!covers(grant.path, path) || !grant.target.empty() || level_of(grant) == Level::denied) return false;
    if (denial != nullptr && grant.path.size() <= denial->path.size()) return false;
    // On Windows, a writable drive root does not reach its children.
    if (grant.level == Level::writable && grant.path.ends_with(":/") && grant.path != path &&
        site_->places.platform() == Platform::windows)
      return false;
    if (best == nullptr || precedence(grant) > precedence(*best)) best = &grant;
    return false;
  });
  return best;
}

/// A read-only grant of another name for the granted place. For a built-in tool, one of a place inside it
/// counts too.
const PathRule* Access::linked_readonly(std::string_view path, std::string_view granted) const {
  const PathRule* found = nullptr;
  if (site_->links.all().empty() || !site_->options.has("linked-grant followed")) return found;
  policy_->any_grant([&](const PathRule& grant) {
    const bool bears = is_spawned(caller_) ? grant.target == granted
                                           : covers(granted, grant.target) && covers(grant.target, path);
    if (bears && level_of(grant) == Level::readable) found = &grant;
    return found != nullptr;
  });
  return found;
}

Verdict Access::at(std::string_view path, Level needed) const {
  const Options& options = site_->options;
  const PathRule* denial = deepest_cover(policy_->denials, path);
  const bool grants_count = denial == nullptr || options.has("grant-in-deny granted") ||
                            (options.has("grant-in-deny commands") && is_spawned(caller_));
  const PathRule* best = grants_count ? deciding_grant(path, denial) : nullptr;
  if (best == nullptr) {
    return denial == nullptr ? Verdict{Outcome::deny, Rule::no_grant}
                             : Verdict{Outcome::deny, Rule::denied_entry, denial->text};
  }
  if (needed == Level::writable) {
    if (level_of(*best) != Level::writable)
      return {Outcome::deny, best->level == Level::writable ? Rule::dev_tool_config : best->rule, best->text};
    if (const PathRule* other = linked_readonly(path, best->path))
      return {Outcome::deny, Rule::linked_grant, other->text};
  }
  const Rule rule = best->rule == Rule::repository_grant && level_of(*best) == Level::writable
                        ? Rule::workspace_grant
                        : best->rule;
  return {Outcome::allow, denial == nullptr ? rule : Rule::grant_in_denial, best->text};
}

/// One that leads to the very path of a denial is dropped.
const PathRule* Access::mount_over(std::string_view path) const {
  const PathRule* deepest = nullptr;
  policy_->any_grant([&](const PathRule& grant) {
    if (!grant.target.empty() && covers(grant.path, path) && level_of(grant) != Level::denied &&
        std::ranges::count(policy_->denials, grant.target, &PathRule::path) == 0 &&
        (deepest == nullptr || grant.path.size() > deepest->path.size()))
      deepest = &grant;
    return false;
  });
  return deepest;
}

Verdict Access::through_mounts(const std::string& path, Level needed) const {
  const PathRule* mount = mount_over(path);
  const std::string place =
      mount == nullptr ? path : child_of(mount->target, path.substr(mount->path.size()));
  const Links::Route route = site_->links.follow(place);
  if (route.links.empty() && mount == nullptr) return at(path, needed);
  if (route.links.empty()) {
    const auto is_readonly_twin = [&](const PathRule& grant) {
      return grant.end() == mount->target && grant.level == Level::readable;
    };
    const bool suffices = needed == Level::readable || !policy_->any_grant(is_readonly_twin);
    return {suffices ? Outcome::allow : Outcome::deny, Rule::linked_grant, mount->text};
  }
  const auto& [link, target] = *site_->links.all().find(route.links.front());
  if (mount == nullptr && !allows(parent_of(link), Level::readable))
    return {Outcome::deny, Rule::link_unreadable, link};
  return through_mounts(child_of(target, place.substr(link.size())), needed);
}

}  // namespace sandcheck::model
