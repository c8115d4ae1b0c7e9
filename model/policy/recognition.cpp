#include "model/policy/access.hpp"

// Copilot sees only that a command failed, and what it printed. This is when it blames the sandbox.

namespace sandcheck::model {
namespace {

bool is_recognised_on_files(const Policy& policy, const Request& request, const Site& site) {
  const std::string& path = request.path.end;
  // It asks the check that its own tools make.
  const Access access(policy, Caller::builtin, site);
  if (access.allows(path, Level::readable)) return false;
  // A denied path in a writable folder is a mount point, so moving it fails as "busy".
  const bool moves_it =
      request.action == Action::rename || (request.action == Action::erase && is_named_like_a_file(path));
  return !moves_it || std::ranges::count(policy.denials, path, &PathRule::path) == 0 ||
         !Access(policy, request.caller, site).allows(parent_of(path), Level::writable);
}

bool is_recognised_on_network(const Verdict& denial, const Policy& policy, const Request& request) {
  if (request.action == Action::git) return false;
  if (!policy.is_on(Switch::outbound)) return !request.host_is_local;
  const bool proxy_refuses = denial.rule == Rule::host_blocked || denial.rule == Rule::host_not_allowed ||
                             denial.rule == Rule::lan_behind_proxy;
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
