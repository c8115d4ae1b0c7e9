#pragma once

#include "real-backend/backends/reference/command_runner.hpp"
#include "real-backend/backends/reference/enterprise.hpp"

namespace sandcheck::real {

/// What the reference host's sessions have in common.
struct Machine {
  CommandRunner runner;
  StoredSettings project_file;
  Enterprise enterprise;
  const Stage* stage = nullptr;
  Options options;
  bool can_deny_paths = true;
};

inline Reply host_says(Outcome outcome) { return {Answer{outcome}}; }

/// One session of the reference host. `host_session.cpp` has what the user does, `host_session_work.cpp`
/// what the agent does, and `host_session_offers.cpp` what the front end then offers the runtime.
class HostSession {
 public:
  explicit HostSession(Machine& machine) : machine_(&machine) {}

  Reply perform(const Step& step);
  Reply operate(const Operation& operation, const ProbeCommand& command);
  void take_in_managed();

 private:
  enum class Phase : std::uint8_t {
    absent,
    closed,
    blocked,
    barred,
    elsewhere,
    running,
    prompting,
    opted_out,
    unavailable,
    declined
  };

  /// An MCP server that keeps what it started with.
  struct Server {
    bool failed = false;
    bool is_first = false;  ///< of its conversation; if that one fails, there is no other
    bool is_lost = false;   ///< it met unreadable settings, and only a new process starts it again
    std::optional<PolicyInForce> confinement;
  };

  /// A policy as the front end gives it to the runtime.
  struct Offer {
    bool is_on = false;
    bool is_bare = true;                  ///< it has none of the user's settings
    std::optional<ManagedLayers> frozen;  ///< its managed settings, once the front end has moved on
  };

  /// What a restart throws away.
  struct Process {
    std::shared_ptr<const Settings> held;
    ManagedLayers floor;   ///< from its launch, or its last new conversation
    ManagedLayers loaded;  ///< those that came with `held`
    std::vector<std::string> folders;
    std::optional<bool> own_switch;  ///< from `/sandbox on|off session`
    bool found_broken = false;
    bool left_at_prompt = false;
    bool remembers_opt_out = false;
    bool ran_bare = false;  ///< after the last step
    bool has_saved = false;
    bool knew_fail_closed = false;
    Offer accepted;
    std::optional<PolicyInForce> in_force;  ///< dropped when anything that it comes from changes
    std::optional<Server> server;
    std::optional<Settings> terms_for_server;  ///< as of the last step; its `sandbox` says if they applied
  };

  struct Prompt {
    Operation operation;
    ProbeCommand command;
    bool offers_path = false;
  };

  [[nodiscard]] bool has(OptionValue value) const { return machine_->options.has(value); }
  [[nodiscard]] bool is_live() const { return phase_ >= Phase::running; }
  [[nodiscard]] bool is_on() const { return process_.own_switch.value_or(on_); }
  [[nodiscard]] ManagedLayers layers() const;
  [[nodiscard]] bool is_required() const;
  [[nodiscard]] bool device_requires() const;
  [[nodiscard]] bool is_banned() const;
  [[nodiscard]] bool allows_bypass() const { return !is_banned() && process_.held->is_on(Switch::bypass); }
  [[nodiscard]] bool may_bypass() const { return allows_bypass() && !runs_bare(); }
  [[nodiscard]] bool answers_itself() const {
    return process_.remembers_opt_out && has("opt-out-status forgotten") && may_bypass();
  }
  [[nodiscard]] bool is_sandboxed() const;
  [[nodiscard]] bool takes_host_for_broken() const;
  [[nodiscard]] bool would_decline() const { return has("broken-host decline") && takes_host_for_broken(); }
  [[nodiscard]] bool declines() const;
  [[nodiscard]] bool rejects(const Settings& file) const;
  [[nodiscard]] Outcome status() const;
  PolicyInForce& in_force();
  bool can_start_sandbox();
  bool can_enforce();
  bool must_block();

  Reply take(const Step& step);
  Reply begin_or_end(const Step& step);
  Reply take_while_live(const Step& step);
  Reply move_to(Phase phase, Outcome outcome = Outcome::ok);
  void notice_input();
  void settle(bool after_managed_change = false);
  std::shared_ptr<const Settings> saved_settings();
  void save(const Step& edit);
  void reload();
  Reply launch(bool follows_default);
  Reply relaunch();
  Reply switch_sandbox(bool on, bool for_session);
  Reply switch_with_default(bool on, bool required);
  void switch_for_good(bool on);
  Reply start_conversation();
  Reply add_folder(const std::string& text);
  Reply detach();

  [[nodiscard]] bool is_on_in_file() const;
  [[nodiscard]] bool front_end_wants_sandbox() const;
  [[nodiscard]] bool runs_bare() const;
  [[nodiscard]] ManagedLayers front_end_layers() const;
  [[nodiscard]] Settings settings_in(const Offer& offer) const;
  [[nodiscard]] Settings raised(const Settings& settings) const;
  [[nodiscard]] bool conflicts(const Offer& offer) const;
  void make_offer();
  void stop_server();
  void tend_server(bool after_managed_change);

  std::optional<Reply> ask_server(const Operation& operation, const ProbeCommand& command);
  Reply fail_to_start();
  Reply run_confined(const Operation& operation, const ProbeCommand& command);
  bool lacks_grant(const Operation& operation);
  bool leaves_no_clue(const Operation& operation);
  bool blames_sandbox(const Operation& operation, const Reply& reply);
  Reply bypass(Phase afterwards);
  Reply allow_path();

  Machine* machine_;
  Phase phase_ = Phase::absent;
  bool on_ = false;
  bool chosen_ = false;
  Launch flag_ = Launch::plain;
  bool has_detached_shell_ = false;
  std::uint32_t history_ = 0;
  Process process_;
  Prompt prompt_;
};

}  // namespace sandcheck::real
