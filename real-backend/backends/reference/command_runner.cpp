#include "real-backend/backends/reference/command_runner.hpp"

#include <unistd.h>

#include "model/vocabulary/address.hpp"
#include "real-backend/lab/local_hosts.hpp"
#include "real-backend/lab/network.hpp"

namespace sandcheck::real {
namespace {

/// The kernel can only give a process the whole network or none, so `local` has no say here.
Reach reach_under(const HostPolicy& policy) {
  if (!policy.is_on(Switch::outbound)) return Reach::nothing;
  return policy.has_host_rules() ? Reach::proxy_only : Reach::everything;
}

/// The lab has one network, so a command whose destination the sandbox has no route to gets none of it.
bool lacks_route(const PolicyInForce& in_force, const Operation& operation) {
  if (operation.action != Action::connect || in_force.policy.has_host_rules()) return false;
  const auto address = address_block(plain_host(operation.target));
  return (in_force.options.has("loopback private") && is_loopback_host(operation.target)) ||
         (in_force.options.has("ipv6 proxy-only") && address && !address->is_v4());
}

bool leaves_token(const PolicyInForce& in_force, Caller caller) {
  return in_force.options.has("token-mask shell-with-gh") &&
         !(is_shell(caller) && in_force.policy.is_on(Switch::gh));
}

bool lends(const PolicyInForce& in_force, Caller caller, Switch key) {
  return in_force.policy.is_on(key) &&
         (caller == Caller::shell || in_force.options.has("lent-credentials any-caller"));
}

bool withholds_credentials(const PolicyInForce& in_force, const Operation& operation) {
  const Caller caller = operation.caller;
  return (operation.action == Action::git && !lends(in_force, caller, Switch::git)) ||
         (operation.action == Action::gh && !lends(in_force, caller, Switch::gh) &&
          !leaves_token(in_force, caller));
}

}  // namespace

CommandRunner::CommandRunner(Stage& stage, std::unique_ptr<Enforcer> enforcer)
    : stage_(&stage), enforcer_link_(stage.private_folder() + "/enforcer"), enforcer_(std::move(enforcer)) {}

void CommandRunner::install_enforcer(bool installed) {
  if (installed == finds_enforcer()) return;
  unlink(enforcer_link_.c_str());
  if (!installed) return;
  checked(symlink(enforcer_->program().c_str(), enforcer_link_.c_str()), enforcer_link_);
  if (!finds_enforcer()) throw Trouble("cannot run " + enforcer_->program());
}

bool CommandRunner::finds_enforcer() const { return access(enforcer_link_.c_str(), X_OK) == 0; }

Reply CommandRunner::run_outside(const ProbeCommand& command) const {
  return {.command = run_probe(command, stage_->ambient_environment())};
}

Reply CommandRunner::run_confined(PolicyInForce& in_force, const Operation& operation,
                                  const ProbeCommand& command) {
  if (is_spawned(operation.caller)) return run_spawned(in_force, operation, command);
  Reply reply =
      passes_check_in_code(in_force, operation) ? run_outside(command) : Reply{Answer{Outcome::deny}};
  reply.enforced_by = "code";
  return reply;
}

const FileRules& CommandRunner::file_rules(PolicyInForce& in_force, Caller caller) const {
  if (std::exchange(in_force.fixtures_made, stage_->tree().made()) != stage_->tree().made())
    in_force.files.clear();
  return in_force.files.try_emplace(caller, in_force.policy, caller, in_force.options, *stage_).first->second;
}

/// A denial needs something to cover. As Copilot does, this makes a folder.
void CommandRunner::make_mount_points(PolicyInForce& in_force) const {
  const Links& links = stage_->links();
  if (links.missing().empty()) return;
  for (const std::string& entry : in_force.policy.entries(List::denied)) {
    const std::string path = links.follow(stage_->places().full_path(entry)).end;
    if (links.is_missing(path)) stage_->tree().make_folder(path);
  }
}

Reply CommandRunner::run_spawned(PolicyInForce& in_force, const Operation& operation,
                                 const ProbeCommand& command) {
  const HostPolicy& policy = in_force.policy;
  make_mount_points(in_force);
  const bool is_cut_off = lacks_route(in_force, operation);
  NetworkConfinement network{is_cut_off ? Reach::nothing : reach_under(policy)};
  Environment environment;
  if (command.needs_environment()) environment = environment_under(in_force, operation.caller);
  const bool has_proxy = command.uses_network() && network.reach != Reach::nothing;
  if (has_proxy) {
    if (!proxy_) proxy_.emplace(*stage_, placeholders_);
    proxy_->serve_under(policy);
    network = proxy_->confinement(network.reach);
    environment["https_proxy"] = network.proxy_url;
    if (network.reach == Reach::proxy_only) environment["http_proxy"] = network.proxy_url;
  }
  const bool proxy_decides = command.uses_network() && network.reach == Reach::proxy_only &&
                             !command.ignores_proxy && !withholds_credentials(in_force, operation);
  Reply reply{.command = enforcer_->run(
                  {file_rules(in_force, operation.caller).confinement(), network, environment}, command),
              .enforced_by = proxy_decides ? "proxy" : "kernel"};
  if (is_cut_off) reply.enforced_by = "code";
  if (!has_proxy) return reply;
  proxy_->finish_command();
  if (network.reach == Reach::proxy_only) {
    reply.control_route = {{proxy_socket_variable, network.proxy_socket}};
  } else {
    reply.control_route = {{"https_proxy", network.proxy_url}};
  }
  return reply;
}

bool CommandRunner::passes_check_in_code(PolicyInForce& in_force, const Operation& operation) const {
  const HostPolicy& policy = in_force.policy;
  switch (operation.action) {
    case Action::connect: return policy.lets_connect(operation.target);
    case Action::git: return policy.is_on(Switch::git) && policy.lets_connect(git_host);
    case Action::gh: return policy.is_on(Switch::gh) && policy.lets_connect(api_host);
    case Action::token: return false;
    case Action::read:
    case Action::write:
    case Action::stat:
    case Action::erase:
    case Action::rename: break;
  }
  return file_rules(in_force, operation.caller).permits(operation);
}

/// The ambient helper and the folder of `gh` stay named: only the sandbox keeps a command from borrowing
/// them.
Environment CommandRunner::environment_under(const PolicyInForce& in_force, Caller caller) const {
  Environment environment = stage_->ambient_environment();
  environment["PATH"] = system_path;
  if (!leaves_token(in_force, caller)) environment.erase("GH_TOKEN");
  if (lends(in_force, caller, Switch::gh)) environment.try_emplace("GH_TOKEN", placeholders_.gh);
  if (lends(in_force, caller, Switch::git)) {
    environment["GIT_CONFIG_KEY_0"] = "http.https://github.com/.extraHeader";
    environment["GIT_CONFIG_VALUE_0"] = "Authorization: " + git_authorization(placeholders_.git);
  }
  return environment;
}

}  // namespace sandcheck::real
