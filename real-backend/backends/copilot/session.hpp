#pragma once

#include <cstdint>
#include <span>

#include "model/vocabulary/outcome.hpp"
#include "real-backend/backends/copilot/model_server.hpp"
#include "real-backend/backends/copilot/terminal.hpp"

namespace sandcheck::real {

/// One Copilot process, worked through its terminal as a user would. All that we know of its screen is here.
/// Each function returns when the screen shows that Copilot has finished, never after a set time.
class CopilotSession {
 public:
  enum class Ending : std::uint8_t { finished, bypass_prompt, blocked };

  CopilotSession(const Invocation& invocation, ModelServer& model);

  /// Sends a message, which the model answers with the call, if there is one.
  Ending converse(std::optional<ToolCall> call = std::nullopt);
  [[nodiscard]] Exchange last_turn() const { return model_->progress_of(turn_); }

  [[nodiscard]] bool is_prompting() const { return prompting_; }
  Ending run_once();
  // These give none if the prompt has no such answer, and then it stays open.
  std::optional<Ending> disable_sandbox();
  std::optional<Ending> allow_path();
  /// Does nothing if no prompt is open. A prompt takes the place of the input line, so typing implies this.
  void cancel();

  // These give `ok` or `refused`.
  Outcome switch_sandbox(std::string_view how);
  Outcome add_folder(std::string_view path);
  Outcome start_conversation();

  /// `sandboxed`, `unsandboxed`, `opted-out` or `blocked`.
  Outcome status();
  /// Does now what Copilot does by itself once an hour. `readings` counts the times that it has done so.
  void take_in_managed_file(const std::function<std::size_t()>& readings);
  /// False if Copilot refuses.
  bool restart();
  void exit();

 private:
  struct Phrase {
    std::string_view text;
    Outcome meaning;
  };

  std::string await(std::string_view awaited, const std::function<bool(std::string_view)>& shows);
  std::string await_idle();
  void submit(std::string_view line);
  void draw_mark();
  Outcome slash_command(std::string_view line, std::span<const Phrase> answers);
  Ending choose(std::string_view key);
  Ending await_ending();

  ModelServer* model_;
  Terminal terminal_;
  Exchange turn_;
  std::string mark_;  ///< what the screen holds before this is old
  unsigned marks_ = 0;
  bool prompting_ = false;
  bool offers_opt_out_ = false;
  bool offers_path_ = false;
  bool was_blocked_ = false;
  bool disabled_at_prompt_ = false;
};

}  // namespace sandcheck::real
