#include "model/policy/access.hpp"

// Copilot sees only that a command failed, and what it printed. This is when it blames the sandbox.

namespace sandcheck::model {
namespace {

/// A folder that is in the sandbox only to mask a denial, or to hold a mount further down.
bool is_stand_in(std::string_view folder, const Access& access, const Policy& policy) {
  const auto lies_inside = [&](const PathRule& rule) { return covers(folder, rule.path); };
  const auto is_mounted_inside = [&](const PathRule& grant) {
    return lies_inside(grant) && grant.path != folder;
  };
  return !access.allows(folder, Level::readable) &&
         (std::ranges::any_of(policy.denials, lies_inside) || policy.any_grant(is_mounted_inside));
}

/// The path of the deepest rule that covers it; empty if there is none.
std::string_view mount_of(std::string_view folder, const Policy& policy) {
  std::string_view deepest;
  const auto note = [&](const PathRule& rule) {
    if (covers(rule.path, folder) && rule.path.size() > deepest.size()) deepest = rule.path;
    return false;
  };
  std::ranges::for_each(policy.denials, note);
  policy.any_grant(note);
  return deepest;
}

/// Whether the command fails in a way that says nothing of a sandbox.
bool fails_quietly(const Policy& policy, const Request& request, const Site& site) {
  const Access access(policy, request.caller, site);
  const std::string& path = request.path.end;
  const std::string_view folder = parent_of(path);
  // A denied path in a writable folder is a mount point, so moving it fails as "busy".
  const bool is_busy =
      std::ranges::count(policy.denials, path, &PathRule::path) > 0 && access.allows(folder, Level::writable);
  if (request.action != Action::rename)
    return request.action == Action::erase && is_named_like_a_file(path) && is_busy;
  const auto exists = [&](std::string_view one) {
    return access.allows(one, Level::readable) || is_stand_in(one, access, policy);
  };
  const std::string_view other = parent_of(request.destination.end);
  // From one mount to another it fails as "cross-device".
  return exists(folder) && exists(other) && (is_busy || mount_of(folder, policy) != mount_of(other, policy));
}

bool is_recognised_on_files(const Policy& policy, const Request& request, const Site& site) {
  // It asks the check that its own tools make.
  return !Access(policy, Caller::builtin, site).allows(request.path.end, Level::readable) &&
         !site.links.is_missing(request.path.end) && !fails_quietly(policy, request, site);
}

bool is_recognised_on_network(const Verdict& denial, const Policy& policy, const Request& request) {
  // What git says of a proxy that it cannot reach is not among the phrases that Copilot knows.
  if (!policy.is_on(Switch::outbound))
    return request.action != Action::git || request.caller != Caller::shell;
  const bool proxy_refuses = denial.rule == Rule::host_blocked || denial.rule == Rule::host_not_allowed ||
                             denial.rule == Rule::lan_behind_proxy ||
                             (denial.rule == Rule::local_off && policy.has_host_rules());
  return proxy_refuses && request.action == Action::connect && request.caller == Caller::shell;
}

}  // namespace

bool is_recognised(const Verdict& denial, const Policy& policy, const Request& request, const Site& site) {
  if (facts_of(request.caller).confined_by || request.action == Action::token) return false;
  if (!is_spawned(request.caller) || site.options.has("prompts any-denial")) return true;
  return touches_files(request.action) ? is_recognised_on_files(policy, request, site)
                                       : is_recognised_on_network(denial, policy, request);
}

}  // namespace sandcheck::model
