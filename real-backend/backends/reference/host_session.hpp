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

/// One session of the reference host. `host_session.cpp` has what the user does, and `host_session_work.cpp`
/// what the agent does.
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
    bool is_exempt = false;
    bool failed = false;
    bool is_lost = false;  ///< it failed, or met unreadable settings, and only a new process starts it again
    std::optional<PolicyInForce> confinement;
  };

  /// What a restart throws away.
  struct Process {
    std::shared_ptr<const Settings> held;
    ManagedLayers floor;   ///< from its launch, and each new conversation
    ManagedLayers loaded;  ///< those that came with `held`
    std::vector<std::string> folders;
    std::optional<bool> own_switch;  ///< from `/sandbox on|off session`
    bool found_broken = false;
    bool left_at_prompt = false;
    bool forgot_opt_out = false;
    std::optional<PolicyInForce> in_force;  ///< dropped when anything that it comes from changes
    std::optional<Server> server;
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
  [[nodiscard]] bool may_bypass() const { return !is_banned() && process_.held->is_on(Switch::bypass); }
  [[nodiscard]] bool is_sandboxed() const;
  [[nodiscard]] bool takes_host_for_broken() const;
  [[nodiscard]] bool would_decline() const { return has("broken-host decline") && takes_host_for_broken(); }
  [[nodiscard]] bool declines() const;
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
  void settle();
  void stop_server();
  void reload_server();
  std::shared_ptr<const Settings> saved_settings();
  void save(const Step& edit);
  void reload();
  Reply launch(bool follows_default);
  Reply relaunch();
  Reply switch_sandbox(bool on, bool for_session);
  Reply start_conversation();
  Reply add_folder(const std::string& text);
  Reply detach();

  std::optional<Reply> ask_server(const Operation& operation, const ProbeCommand& command);
  Reply fail_to_start();
  Reply run_confined(const Operation& operation, const ProbeCommand& command);
  bool lacks_grant(const Operation& operation);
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
