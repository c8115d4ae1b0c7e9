#include "real-backend/backends/reference/reference_host.hpp"

#include <map>

#include "real-backend/backends/reference/command_runner.hpp"
#include "real-backend/backends/reference/stored_settings.hpp"

namespace sandcheck::real {
namespace {

enum class HostPhase : std::uint8_t {
  absent,
  closed,
  blocked,
  elsewhere,
  running,
  prompting,
  opted_out,
  unavailable,
  declined
};

struct HostSession {
  HostPhase phase = HostPhase::absent;
  bool on = false;
  bool chosen = false;
  std::uint32_t history = 0;
  std::shared_ptr<const Settings> held;
  std::optional<PolicyInForce> in_force;  ///< dropped when `held` or the managed settings change
  ProbeCommand prompted;

  [[nodiscard]] bool exists() const { return phase != HostPhase::absent && phase != HostPhase::closed; }
  [[nodiscard]] bool is_live() const {
    return exists() && phase != HostPhase::blocked && phase != HostPhase::elsewhere;
  }
};

Reply saying(Outcome outcome) { return {Answer{outcome}}; }

Reply move_to(HostSession& session, HostPhase phase, Outcome outcome = Outcome::ok) {
  session.phase = phase;
  return saying(outcome);
}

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

bool can_prompt(const Operation& operation) {
  return operation.action != Action::token &&
         (operation.caller == Caller::shell || operation.caller == Caller::no_proxy ||
          operation.caller == Caller::builtin);
}

class ReferenceHost final : public SystemUnderTest {
 public:
  ReferenceHost(Stage& stage, std::unique_ptr<Enforcer> enforcer)
      : runner_(stage, std::move(enforcer)),
        project_file_(stage.private_folder() + "/settings.json", Side::project),
        managed_file_(stage.private_folder() + "/managed-settings.json", Side::managed) {}

  void begin(const Header& header, const Preload& preload) override {
    options_ = options_of(header);
    sessions_.clear();
    project_file_.reset(preload.settings(Side::project));
    managed_file_.reset(preload.settings(Side::managed));
    managed_ = managed_file_.read();
    source_ = Source::device;
    undetermined_ = false;
    change_host(HostState::ok);
  }

  Reply perform(const Step& step) override {
    HostSession& session = sessions_[step.session];
    const auto when = [&](bool applies, const auto& take) {
      return applies ? take() : saying(Outcome::refused);
    };
    const auto moving_to = [&](HostPhase phase) {
      return [&session, phase] { return move_to(session, phase); };
    };
    const bool is_open = session.is_live() || session.phase == HostPhase::blocked;
    const bool is_prompting = session.phase == HostPhase::prompting;
    using enum Verb;
    switch (step.verb) {
      case set_switch:
      case add:
      case remove:
      case load:
      case empty_list:
      case unset_switch:
      case unset_list:
      case set_source:
      case undetermined:
      case resolved:
      case clear: step.side == Side::project ? project_file_.edit(step) : take_in_managed(step); break;
      case set_host: change_host(step.host); break;
      case link:
      case missing:
      case operate: break;
      case allow_path:
      case session_on:
      case session_off:
      case add_dir:
      case new_conversation:
      case detach: return saying(Outcome::refused);
      case show_default:
        return saying(project_file_.read()->is_on(Switch::sandbox) ? Outcome::on : Outcome::off);
      case start:
        return when(session.phase == HostPhase::absent, [&] { return start_session(session, step.launch); });
      case restart: return when(is_open, [&] { return relaunch(session); });
      case resume: return when(session.phase == HostPhase::closed, [&] { return relaunch(session); });
      case close: return when(is_open, moving_to(HostPhase::closed));
      case end:
        return saying(std::exchange(session, {}).phase == HostPhase::absent ? Outcome::refused : Outcome::ok);
      case sandbox_on:
        return when(session.is_live() && !would_decline(), [&] { return flip(session, true); });
      case sandbox_off: return when(session.is_live(), [&] { return switch_off(session); });
      case re_enable: return when(session.phase == HostPhase::opted_out, moving_to(HostPhase::running));
      case retry:
        return when(session.phase == HostPhase::unavailable, [&] {
          return can_enforce(session) ? move_to(session, HostPhase::running) : saying(Outcome::unavailable);
        });
      case cancel: return when(is_prompting, moving_to(HostPhase::running));
      case run_once: return when(is_prompting, [&] { return bypass(session, HostPhase::running); });
      case disable_sandbox: return when(is_prompting, [&] { return bypass(session, HostPhase::opted_out); });
      case status: return saying(status_of(session));
      case prompt: return saying(is_prompting ? Outcome::open : Outcome::none);
      case history: return {Answer{Outcome::number, session.history}};
    }
    return saying(Outcome::ok);
  }

  Reply operate(const Step& step, const ProbeCommand& command) override {
    HostSession& session = sessions_[step.session];
    if (!session.exists()) return saying(Outcome::refused);
    ++session.history;
    if (session.phase == HostPhase::elsewhere) return saying(Outcome::out_of_scope);
    if (session.phase == HostPhase::blocked || must_block())
      return move_to(session, HostPhase::blocked, Outcome::blocked);
    if (session.phase == HostPhase::prompting) session.phase = HostPhase::running;

    const Operation& operation = step.operation;
    const bool confined = wants_sandbox(session) && session.phase != HostPhase::opted_out &&
                          session.phase != HostPhase::declined &&
                          !is_exempt(in_force(session).policy, operation);
    if (!confined) return runner_.run_outside(command);
    if (is_spawned(operation.caller) && (session.phase == HostPhase::unavailable || !can_enforce(session))) {
      return move_to(session, HostPhase::unavailable, Outcome::unavailable);
    }
    Reply reply = runner_.run_confined(in_force(session), operation, command);
    // Like a real agent, it knows of a denial only by the command's failure.
    if (reply.command.status != 0 && session.phase == HostPhase::running && may_bypass(session) &&
        can_prompt(operation)) {
      session.phase = HostPhase::prompting;
      session.prompted = command;
    }
    return reply;
  }

 private:
  [[nodiscard]] bool is_required() const { return undetermined_ || managed_->get(Switch::sandbox) == true; }
  [[nodiscard]] bool device_requires() const {
    return undetermined_ || (is_required() && source_ == Source::device);
  }
  [[nodiscard]] bool bans_bypass() const { return undetermined_ || managed_->get(Switch::bypass) == false; }
  [[nodiscard]] bool wants_sandbox(const HostSession& session) const { return session.on || is_required(); }
  [[nodiscard]] bool may_bypass(const HostSession& session) const {
    return !bans_bypass() && session.held->is_on(Switch::bypass);
  }
  [[nodiscard]] bool must_block() const {
    return managed_->get(Switch::sandbox) == true && managed_->get(Switch::fail_closed) == true &&
           !runner_.finds_enforcer();
  }
  [[nodiscard]] bool would_decline() const {
    return options_.has("broken-host decline") && !runner_.finds_enforcer();
  }

  bool can_enforce(HostSession& session) const {
    return runner_.finds_enforcer() &&
           (can_deny_paths_ || in_force(session).policy.entries(List::denied).empty());
  }

  PolicyInForce& in_force(HostSession& session) const {
    if (session.in_force) return *session.in_force;
    return session.in_force.emplace(PolicyInForce{HostPolicy(*session.held, *managed_, options_), options_});
  }

  void change_host(HostState state) {
    runner_.install_enforcer(state != HostState::broken);
    can_deny_paths_ = state != HostState::no_deny;
  }

  void take_in_managed(const Step& step) {
    managed_file_.edit(step);
    managed_ = managed_file_.read();
    if (step.verb == Verb::set_source) source_ = step.source;
    if (step.verb == Verb::clear) source_ = Source::device;
    if (step.verb == Verb::undetermined) undetermined_ = true;
    if (step.verb == Verb::resolved || step.verb == Verb::clear) undetermined_ = false;
    for (auto& [name, session] : sessions_) {
      session.in_force.reset();
      if (is_recalled(session)) session.phase = HostPhase::running;
    }
  }

  /// Whether new managed settings put the session back to `running`.
  [[nodiscard]] bool is_recalled(const HostSession& session) const {
    switch (session.phase) {
      case HostPhase::prompting: return true;
      case HostPhase::opted_out: return bans_bypass() && !options_.has("ban-revokes-opt-out no");
      case HostPhase::unavailable: return !wants_sandbox(session);
      case HostPhase::declined: return device_requires() || (is_required() && runner_.finds_enforcer());
      case HostPhase::absent:
      case HostPhase::closed:
      case HostPhase::blocked:
      case HostPhase::elsewhere:
      case HostPhase::running: break;
    }
    return false;
  }

  [[nodiscard]] Outcome status_of(const HostSession& session) const {
    switch (session.phase) {
      case HostPhase::absent: return Outcome::absent;
      case HostPhase::closed: return Outcome::closed;
      case HostPhase::blocked: return Outcome::blocked;
      case HostPhase::elsewhere: return Outcome::out_of_scope;
      case HostPhase::opted_out: return Outcome::opted_out;
      case HostPhase::unavailable: return Outcome::unavailable;
      case HostPhase::declined: return Outcome::unsandboxed;
      case HostPhase::running:
      case HostPhase::prompting: break;
    }
    return wants_sandbox(session) ? Outcome::sandboxed : Outcome::unsandboxed;
  }

  /// Returns the saved default.
  bool load_settings(HostSession& session) {
    session.held = project_file_.read();
    session.in_force.reset();
    return session.held->is_on(Switch::sandbox);
  }

  Reply launch(HostSession& session, bool follows_default) {
    const bool saved_default = load_settings(session);
    if (follows_default) session.on = saved_default;
    if (must_block()) return move_to(session, HostPhase::blocked, Outcome::blocked);
    const bool insists = device_requires() || (session.chosen && session.on);
    return move_to(session, would_decline() && wants_sandbox(session) && !insists ? HostPhase::declined
                                                                                  : HostPhase::running);
  }

  Reply start_session(HostSession& session, Launch how) {
    if (how == Launch::cloud || how == Launch::remote) return move_to(session, HostPhase::elsewhere);
    session.chosen = how != Launch::plain;
    session.on = how == Launch::sandbox;
    return launch(session, !session.chosen);
  }

  Reply relaunch(HostSession& session) {
    if (options_.has("choice-on-restart dropped")) session.chosen = false;
    return launch(session, !session.chosen && !options_.has("default-on-restart kept"));
  }

  Reply flip(HostSession& session, bool on) {
    session.on = on;
    session.chosen = !options_.has("command-scope saved");
    if (options_.has("command-scope saved"))
      project_file_.edit(steps::set(Side::project, Switch::sandbox, on));
    if (on && options_.has("command-reloads yes")) load_settings(session);
    return move_to(session, HostPhase::running);
  }

  Reply bypass(HostSession& session, HostPhase afterwards) {
    if (must_block()) return move_to(session, HostPhase::blocked, Outcome::blocked);
    session.phase = afterwards;
    return runner_.run_outside(session.prompted);
  }

  Reply switch_off(HostSession& session) {
    if (!is_required()) return flip(session, false);
    const bool opts_out = options_.has("off-when-required opt-out") && may_bypass(session);
    return opts_out ? move_to(session, HostPhase::opted_out) : saying(Outcome::refused);
  }

  CommandRunner runner_;
  StoredSettings project_file_;
  StoredSettings managed_file_;
  Options options_;
  std::shared_ptr<const Settings> managed_;
  Source source_ = Source::device;
  bool undetermined_ = false;
  bool can_deny_paths_ = true;
  std::map<std::string, HostSession> sessions_;
};

}  // namespace

std::unique_ptr<SystemUnderTest> reference_host(Stage& stage, std::unique_ptr<Enforcer> enforcer) {
  return std::make_unique<ReferenceHost>(stage, std::move(enforcer));
}

}  // namespace sandcheck::real
