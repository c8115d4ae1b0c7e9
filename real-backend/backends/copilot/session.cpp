#include "real-backend/backends/copilot/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "real-backend/backends/copilot/workstation.hpp"
#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {
namespace {

constexpr std::string_view idle_footer = "/ commands";
constexpr std::string_view dialog_footer = "enter to select";
constexpr std::string_view dialog_corner = "\n╭";
constexpr std::array<std::string_view, 3> bypass_warnings{"outside the sandbox", "outside of the sandbox",
                                                          "against your sandbox"};
constexpr std::string_view opt_out_choice = "and disable the sandbox for the rest of this session";
constexpr std::string_view path_choice = ". Add path";
constexpr std::string_view failure_notice = "Execution failed";
constexpr std::string_view blocked_notice = "This session is blocked";
constexpr std::string_view command_blocked = "isn't available while the session is blocked";
// The Escape key in the kitty protocol: a bare escape might be the start of a longer sequence.
constexpr std::string_view escape_key = "\x1b[27u";

bool on_screen(std::string_view screen, std::string_view phrase) {
  return screen.find(phrase) != std::string_view::npos;
}

bool has_dialog(std::string_view screen) { return on_screen(screen, dialog_footer); }
bool is_idle(std::string_view screen) { return on_screen(screen, idle_footer) && !has_dialog(screen); }

/// All that is newer than the mark, which may have scrolled away.
std::string_view below(std::string_view screen, std::string_view mark) {
  const std::size_t place = screen.rfind(mark);
  return mark.empty() || place == std::string_view::npos ? screen : screen.substr(place);
}

}  // namespace

CopilotSession::CopilotSession(const Invocation& invocation, ModelServer& model)
    : model_(&model), terminal_(invocation) {}

CopilotSession::Ending CopilotSession::converse(std::optional<ToolCall> call) {
  if (on_screen(below(await_idle(), mark_), failure_notice)) draw_mark();
  turn_ = model_->script(std::move(call));
  submit(turn_.cue);
  return await_ending();
}

CopilotSession::Ending CopilotSession::run_once() { return choose("1"); }

std::optional<CopilotSession::Ending> CopilotSession::disable_sandbox() {
  if (!offers_opt_out_) return std::nullopt;
  disabled_at_prompt_ = true;
  return choose("2");
}

std::optional<CopilotSession::Ending> CopilotSession::allow_path() {
  if (!offers_path_) return std::nullopt;
  return choose(offers_opt_out_ ? "3" : "2");
}

/// Copilot says "cancelled by user" only if the abort wins a race with the end of the turn, so we go by the
/// input line, which comes back either way.
void CopilotSession::cancel() {
  if (!std::exchange(prompting_, false)) return;
  terminal_.type(escape_key);
  await("Copilot to cancel its prompt", [this](std::string_view screen) {
    const std::string_view fresh = below(screen, turn_.cue);
    return is_idle(screen) && (on_screen(fresh, "by user") || on_screen(fresh, "Confirmation cancelled") ||
                               on_screen(fresh, turn_.closing));
  });
}

Outcome CopilotSession::switch_sandbox(std::string_view how) {
  static constexpr std::array<Phrase, 10> answers{{
      {"Sandboxing has been", Outcome::ok},
      {"Sandboxing is enabled again", Outcome::ok},
      {"Sandboxing is already", Outcome::ok},
      {"Sandboxing is disabled for the rest of this session", Outcome::ok},
      {"there's nothing to disable", Outcome::ok},
      {"Check status anytime", Outcome::ok},
      {command_blocked, Outcome::refused},
      {"can't be disabled", Outcome::refused},
      {"Command sandboxing requires", Outcome::refused},
      {"✗ Error", Outcome::refused},
  }};
  const Outcome outcome = slash_command(fmt::format("/sandbox {}", how), answers);
  if (outcome == Outcome::ok) disabled_at_prompt_ = false;
  return outcome;
}

Outcome CopilotSession::add_folder(std::string_view path) {
  return slash_command(fmt::format("/add-dir {}", path), std::array{Phrase{"Added directory", Outcome::ok},
                                                                    Phrase{command_blocked, Outcome::refused},
                                                                    Phrase{"✗ Error", Outcome::refused}});
}

Outcome CopilotSession::start_conversation() {
  const Outcome outcome = slash_command(
      "/new", std::array{Phrase{"Started a new session", Outcome::ok},
                         Phrase{command_blocked, Outcome::refused}, Phrase{"✗ Error", Outcome::refused}});
  if (outcome == Outcome::ok) disabled_at_prompt_ = false;
  return outcome;
}

Outcome CopilotSession::status() {
  if (was_blocked_) return Outcome::blocked;
  // The prompt hides the status, but by offering a way out of the sandbox it says as much.
  if (prompting_) return Outcome::sandboxed;
  static constexpr std::array<Phrase, 3> answers{{
      {"sandbox status: enabled", Outcome::sandboxed},
      {"sandbox status: disabled for this session only", Outcome::opted_out},
      {"sandbox status: disabled", Outcome::unsandboxed},
  }};
  const Outcome outcome = slash_command("/sandbox status", answers);
  // Copilot has the same words for an opt-out at a prompt as for a sandbox that is simply off.
  return outcome == Outcome::unsandboxed && disabled_at_prompt_ ? Outcome::opted_out : outcome;
}

/// Copilot reads the file whenever it looks up its account. `/mcp reload` does that too, but restarts the
/// servers first.
void CopilotSession::take_in_managed_file(const std::function<std::size_t()>& readings) {
  const std::size_t earlier = readings();
  const Outcome outcome = slash_command("/user", std::array{Phrase{"You are not logged in", Outcome::ok},
                                                            Phrase{command_blocked, Outcome::refused}});
  if (outcome != Outcome::ok) return;
  // A mark drawn after the reading shows that the screen has caught up with it.
  constexpr int most_marks = 100;
  for (int marks = 0; marks < most_marks; ++marks) {
    const bool has_read = readings() > earlier;
    draw_mark();
    if (has_read) return;
  }
  throw Trouble("Copilot did not read the managed file again", await_idle());
}

bool CopilotSession::restart() {
  draw_mark();
  submit("/restart");
  const std::string screen = await("Copilot to restart", [this](std::string_view now) {
    return is_idle(now) && (!on_screen(now, mark_) || on_screen(below(now, mark_), command_blocked));
  });
  if (on_screen(screen, mark_)) return false;
  disabled_at_prompt_ = false;
  return true;
}

/// With Ctrl-D: after `/new`, `/exit` would only go back to the earlier conversation.
void CopilotSession::exit() {
  await_idle();
  terminal_.type("\x04");
  terminal_.await("Copilot to exit", [](std::string_view screen) { return on_screen(screen, exit_notice); });
}

std::string CopilotSession::await(std::string_view awaited,
                                  const std::function<bool(std::string_view)>& shows) {
  std::string screen = terminal_.await(
      awaited, [&](std::string_view now) { return on_screen(now, exit_notice) || shows(now); });
  if (on_screen(screen, exit_notice))
    throw Trouble(fmt::format("Copilot exited while we waited for {}", awaited), screen);
  return screen;
}

std::string CopilotSession::await_idle() {
  cancel();
  return await("Copilot to take input", is_idle);
}

/// As a paste, which Copilot draws once where it would draw each key.
void CopilotSession::submit(std::string_view line) {
  await_idle();
  terminal_.type(fmt::format("\x1b[200~{}\x1b[201~\r", line));
}

/// Answers repeat, so a command that Copilot does not know divides the new from the old.
void CopilotSession::draw_mark() {
  const std::string command = fmt::format("/mark-{}-", ++marks_);
  submit(command);
  mark_ = "Unknown command: " + command;
  await("Copilot to take a command", [this](std::string_view screen) { return on_screen(screen, mark_); });
}

Outcome CopilotSession::slash_command(std::string_view line, std::span<const Phrase> answers) {
  const auto answer_on = [&](std::string_view screen) {
    const std::string_view fresh = below(screen, mark_);
    return std::ranges::find_if(answers, [&](const Phrase& known) { return on_screen(fresh, known.text); });
  };
  if (answer_on(await_idle()) != answers.end()) draw_mark();
  submit(line);
  return answer_on(await(fmt::format("a known answer to {}", line),
                         [&](std::string_view screen) {
                           return is_idle(screen) && answer_on(screen) != answers.end();
                         }))
      ->meaning;
}

CopilotSession::Ending CopilotSession::choose(std::string_view key) {
  prompting_ = false;
  terminal_.type(key);
  await("Copilot to close its prompt", std::not_fn(has_dialog));
  return await_ending();
}

CopilotSession::Ending CopilotSession::await_ending() {
  const auto has_failed = [this](std::string_view screen) {
    return on_screen(below(screen, mark_), failure_notice);
  };
  const std::string screen = await("Copilot to end its turn", [&](std::string_view now) {
    return has_dialog(now) || (is_idle(now) && (on_screen(now, turn_.closing) || has_failed(now)));
  });
  was_blocked_ = on_screen(below(screen, mark_), blocked_notice);
  if (was_blocked_) return Ending::blocked;
  if (has_failed(screen)) throw Trouble("Copilot could not carry out its turn", screen);
  if (!has_dialog(screen)) {
    mark_ = turn_.closing;
    return Ending::finished;
  }
  // Leave to use a tool or a path at all has nothing to do with the sandbox.
  const std::string_view dialog = below(screen, dialog_corner);
  const auto says = [&](std::string_view phrase) { return on_screen(dialog, phrase); };
  offers_opt_out_ = says(opt_out_choice);
  if (!offers_opt_out_ && std::ranges::none_of(bypass_warnings, says)) return choose("1");
  prompting_ = true;
  offers_path_ = says(path_choice);
  return Ending::bypass_prompt;
}

}  // namespace sandcheck::real
