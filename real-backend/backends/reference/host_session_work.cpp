#include <algorithm>

#include "real-backend/backends/reference/host_session.hpp"

namespace sandcheck::real {
namespace {

bool is_exempt(const HostPolicy& policy, const Operation& operation) {
  switch (operation.caller) {
    case Caller::mcp: return !policy.is_on(Switch::mcp);
    case Caller::lsp: return !policy.is_on(Switch::lsp);
    case Caller::remote_mcp: return operation.action != Action::connect || !policy.is_on(Switch::mcp);
    case Caller::shell:
    case Caller::no_proxy:
    case Caller::detached:
    case Caller::builtin: break;
  }
  return false;
}

}  // namespace

PolicyInForce& HostSession::in_force() {
  if (process_.in_force) return *process_.in_force;
  Settings own = runs_bare() ? settings_in(process_.accepted) : *process_.held;
  for (const std::string& folder : process_.folders) own.add(List::readwrite, folder);
  return process_.in_force.emplace(
      PolicyInForce{HostPolicy(own, layers(), machine_->options), machine_->options});
}

bool HostSession::can_start_sandbox() {
  if (!machine_->runner.finds_enforcer() || process_.found_broken) return false;
  return (has("hidden-cwd runs") && has("linked-grant text")) ||
         machine_->runner.file_rules(in_force(), Caller::shell).can_start();
}

bool HostSession::can_enforce() {
  return can_start_sandbox() && (machine_->can_deny_paths || in_force().policy.entries(List::denied).empty());
}

bool HostSession::must_block() {
  if (phase_ == Phase::opted_out && has("bypass-when-blocked runs")) return false;
  const auto is_demanded = [&](Switch key) {
    return machine_->enterprise.settings()->get(key) == true || any_sets(process_.floor, key, true);
  };
  return is_demanded(Switch::sandbox) && is_demanded(Switch::fail_closed) && !can_start_sandbox();
}

/// Ends what may not outlive the step, and starts the MCP server if the step has stopped it.
void HostSession::settle(bool after_managed_change) {
  if (is_live()) make_offer();
  process_.knew_fail_closed = machine_->enterprise.settings()->get(Switch::fail_closed) == true;
  if (has("detached-process ended") && (!is_live() || is_sandboxed())) has_detached_shell_ = false;
  if (is_live() && has("servers long-lived")) tend_server(after_managed_change);
}

Reply HostSession::operate(const Operation& operation, const ProbeCommand& command) {
  const CommandRunner& runner = machine_->runner;
  if (operation.caller == Caller::detached)
    return has_detached_shell_ ? runner.run_outside(command) : host_says(Outcome::refused);
  if (phase_ == Phase::absent || phase_ == Phase::closed) return host_says(Outcome::refused);
  ++history_;
  if (phase_ == Phase::elsewhere) return host_says(Outcome::out_of_scope);
  if (!is_live() || must_block()) {
    phase_ = Phase::blocked;
    settle();
    return host_says(Outcome::blocked);
  }
  if (phase_ == Phase::prompting) phase_ = Phase::running;

  if (auto reply = ask_server(operation, command)) return std::move(*reply);
  if (!is_sandboxed() || is_exempt(in_force().policy, operation)) return runner.run_outside(command);
  if (is_spawned(operation.caller) && (phase_ == Phase::unavailable || !can_enforce())) {
    const bool leaves_no_mark =
        operation.caller == Caller::lsp && has("servers long-lived") && !process_.found_broken;
    return leaves_no_mark ? host_says(Outcome::unavailable) : fail_to_start();
  }
  return run_confined(operation, command);
}

Reply HostSession::fail_to_start() {
  return move_to(has("failed-start waits") ? Phase::unavailable : phase_, Outcome::unavailable);
}

/// None unless the operation is for an MCP server that keeps its own confinement.
std::optional<Reply> HostSession::ask_server(const Operation& operation, const ProbeCommand& command) {
  if (operation.caller != Caller::mcp || !process_.server) return std::nullopt;
  Server& mcp = *process_.server;
  if (mcp.is_lost) return host_says(Outcome::unavailable);
  if (mcp.failed) return phase_ == Phase::running ? fail_to_start() : host_says(Outcome::unavailable);
  CommandRunner& runner = machine_->runner;
  return mcp.confinement ? runner.run_confined(*mcp.confinement, operation, command)
                         : runner.run_outside(command);
}

Reply HostSession::run_confined(const Operation& operation, const ProbeCommand& command) {
  Reply reply = machine_->runner.run_confined(in_force(), operation, command);
  // Like a real agent, it knows of a denial only by the command's failure.
  if (reply.command.status == 0 || phase_ != Phase::running || !may_bypass() ||
      !blames_sandbox(operation, reply))
    return reply;
  if (answers_itself()) return machine_->runner.run_outside(command);
  phase_ = Phase::prompting;
  prompt_ = {operation, command};
  prompt_.offers_path = touches_files(operation.action) && lacks_grant(operation);
  return reply;
}

bool HostSession::lacks_grant(const Operation& operation) {
  const Stage& stage = *machine_->stage;
  const FileRules& files = machine_->runner.file_rules(in_force(), operation.caller);
  const auto end_of = [&](const std::string& text) {
    return stage.links().follow(stage.places().full_path(text)).end;
  };
  std::vector names{end_of(operation.target)};
  if (operation.caller == Caller::builtin && names.front() != stage.places().full_path(operation.target))
    return false;
  if (operation.action == Action::rename) names.push_back(end_of(operation.destination));
  const auto shut = std::ranges::find_if(
      names, [&](const std::string& name) { return files.access_at(name) != Access::write; });
  if (shut == names.end()) return false;
  if (files.access_at(*shut) == Access::none) return !files.is_under_denial(*shut);
  return operation.caller == Caller::builtin && operation.action == Action::write &&
         files.is_tool_path(*shut);
}

bool HostSession::blames_sandbox(const Operation& operation, const Reply& reply) {
  const Action action = operation.action;
  if (action == Action::token || (!is_shell(operation.caller) && operation.caller != Caller::builtin))
    return false;
  if (operation.caller == Caller::builtin || has("prompts any-denial")) return true;
  if (uses_network(action)) {
    if (!in_force().policy.is_on(Switch::outbound))
      return action != Action::git || operation.caller == Caller::no_proxy;
    return action == Action::connect && reply.enforced_by == "proxy";
  }
  const std::string path =
      machine_->stage->links().follow(machine_->stage->places().full_path(operation.target)).end;
  return !leaves_no_clue(operation) &&
         machine_->runner.file_rules(in_force(), Caller::builtin).access_at(path) == Access::none;
}

/// In Copilot's sandbox, such a command fails as "busy" or "cross-device", or on a path that is really
/// missing.
bool HostSession::leaves_no_clue(const Operation& operation) {
  const Stage& stage = *machine_->stage;
  const FileRules& files = machine_->runner.file_rules(in_force(), operation.caller);
  const std::string path = stage.links().follow(stage.places().full_path(operation.target)).end;
  if (stage.links().is_missing(path)) return true;
  const bool is_busy = files.is_denial(path) && files.access_at(parent_of(path)) == Access::write;
  if (operation.action == Action::erase) return is_named_like_a_file(path) && is_busy;
  if (operation.action != Action::rename) return false;
  const std::string destination = stage.links().follow(stage.places().full_path(operation.destination)).end;
  const auto from = files.mount_with(parent_of(path));
  const auto to = files.mount_with(parent_of(destination));
  return from && to && (is_busy || from != to);
}

Reply HostSession::bypass(Phase afterwards) {
  if (has("bypass-when-blocked blocked") && must_block()) return move_to(Phase::blocked, Outcome::blocked);
  if (afterwards == Phase::opted_out) {
    if (has("opt-out-status forgotten") && !front_end_wants_sandbox()) return host_says(Outcome::refused);
    process_.left_at_prompt = has("opt-out-status forgotten");
    process_.remembers_opt_out = true;
  }
  phase_ = afterwards;
  return machine_->runner.run_outside(prompt_.command);
}

Reply HostSession::allow_path() {
  if (!prompt_.offers_path) return host_says(Outcome::refused);
  const Operation& operation = prompt_.operation;
  const std::string path =
      machine_->stage->links().follow(machine_->stage->places().full_path(operation.target)).end;
  const bool writes = facts_of(operation.action).changes_files &&
                      (operation.caller == Caller::builtin || has("prompts any-denial")) &&
                      caps_admit(layers(), List::readwrite, path, machine_->options);
  if (!writes && !caps_admit(layers(), List::readonly, path, machine_->options))
    return host_says(Outcome::refused);
  if (has("bypass-when-blocked blocked") && must_block()) return move_to(Phase::blocked, Outcome::blocked);

  const Step edit = steps::add(Side::project, writes ? List::readwrite : List::readonly, path);
  save(edit);
  if (process_.terms_for_server) apply_edit(*process_.terms_for_server, edit);
  if (has("command-reloads no")) {
    auto held = std::make_shared<Settings>(*process_.held);
    apply_edit(*held, edit);
    process_.held = std::move(held);
    process_.in_force.reset();
  } else {
    reload();
  }
  if (has("command-reloads unless-required") && !chosen_) {
    on_ = process_.held->is_on(Switch::sandbox);
  }
  phase_ = Phase::running;
  make_offer();
  if (!is_sandboxed()) return machine_->runner.run_outside(prompt_.command);
  if (is_spawned(operation.caller) && !can_enforce()) return host_says(Outcome::unavailable);
  return machine_->runner.run_confined(in_force(), operation, prompt_.command);
}

}  // namespace sandcheck::real
