#pragma once

#include <memory>
#include <string>
#include <vector>

#include "real-backend/backends/copilot/session.hpp"
#include "real-backend/backends/copilot/workstation.hpp"
#include "real-backend/lab/system_under_test.hpp"

namespace sandcheck::real {

inline Reply copilot_says(Outcome outcome) { return {.answer = Answer{outcome}}; }

/// What the user has of one session, from `start` to `end`: a conversation, the Copilot process that has it
/// open, if any, and a detached shell.
class Window {
 public:
  Window(const Stage& stage, const Workstation& workstation, ModelServer& model);

  Reply launch(Launch how);
  /// A step of this session, other than an operation.
  Reply perform(const Step& step);
  Reply operate(Caller caller, const ProbeCommand& command);
  void take_in_managed_file();

  /// The reply to a step of a session that has no process, and this status.
  static Reply without_process(Verb verb, Outcome status);

 private:
  using Ending = CopilotSession::Ending;

  Reply greet();
  Reply close();
  Reply start_conversation();
  Reply detach();
  Reply answer_prompt(Verb verb);
  Reply history();
  [[nodiscard]] Reply run_detached() const;
  [[nodiscard]] ToolCall call_for(const ProbeCommand& command) const;
  [[nodiscard]] bool lost_its_shell(Ending ending) const;
  Ending repeated_if_lost(Ending ending);
  [[nodiscard]] Reply reply_to(Ending ending) const;

  const Stage* stage_;
  const Workstation* workstation_;
  ModelServer* model_;
  std::string conversation_;
  std::unique_ptr<CopilotSession> copilot_;  ///< null while closed
  /// Kept for what they left running.
  std::vector<std::unique_ptr<CopilotSession>> exited_;
  std::string detached_shell_;     ///< its name; empty if there is none
  ToolCall call_;                  ///< for the last operation that Copilot was asked for
  Caller caller_ = Caller::shell;  ///< of that operation
  bool is_stored_ = false;         ///< Copilot keeps no conversation that was blocked from its first message
  bool prompt_was_in_the_way_ = false;  ///< so we closed it, where Copilot itself should have
};

}  // namespace sandcheck::real
