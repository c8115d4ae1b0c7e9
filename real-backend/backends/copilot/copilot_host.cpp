#include "real-backend/backends/copilot/copilot_host.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "real-backend/backends/copilot/obstacles.hpp"
#include "real-backend/backends/copilot/session.hpp"
#include "real-backend/backends/copilot/tool_calls.hpp"
#include "real-backend/backends/copilot/workstation.hpp"
#include "real-backend/backends/reference/enforcers/mxc.hpp"
#include "real-backend/lab/real_entries.hpp"
#include "scenarios/settings/settings_file.hpp"

namespace sandcheck::real {
namespace {

using Ending = CopilotSession::Ending;

Reply copilot_says(Outcome outcome) { return {.answer = Answer{outcome}}; }

/// What the user has of a session.
struct Window {
  std::string session_id;
  Caller last_caller = Caller::shell;
  std::unique_ptr<CopilotSession> copilot;  ///< null while closed
  bool prompt_was_in_the_way = false;       ///< so we closed it, where Copilot itself should have
};

class CopilotHost final : public SystemUnderTest {
 public:
  CopilotHost(Stage& stage, const std::string& copilot)
      : stage_(&stage), workstation_(stage, copilot, model_.base_url()) {}

  void begin(const Header& header, const Preload& preload) override {
    if (profile_of(header).product != Product::cli) {
      throw CannotStage(
          "this is Copilot CLI, not the app; --profile cli holds it to the scenario all the same");
    }
    workstation_.reset();
    managed_ = {};
    undetermined_ = false;
    for (const Step& step : preload.loads()) edit_settings(step);
  }

  Reply perform(const Step& step) override {
    require_stageable(step);
    if (names_session(step.verb)) return session_step(step);
    if (step.verb == Verb::show_default) {
      return copilot_says(workstation_.saved_settings().is_on(Switch::sandbox) ? Outcome::on : Outcome::off);
    }
    if (edits_settings(step.verb)) edit_settings(step);
    if (step.verb == Verb::set_host) workstation_.set_bubblewrap(step.host == HostState::ok);
    return copilot_says(Outcome::ok);
  }

  Reply operate(const Step& step, const ProbeCommand& command) override {
    require_stageable(step);
    const auto found = windows_.find(step.session);
    if (found == windows_.end() || !found->second.copilot) return copilot_says(Outcome::refused);
    Window& window = found->second;
    window.prompt_was_in_the_way = false;
    window.last_caller = step.operation.caller;
    workstation_.kit().post(command);
    std::ignore = workstation_.kit().take_report();
    return reply_to(window, window.copilot->converse(call_for(window, command)));
  }

  void finish() override { windows_.clear(); }

 private:
  void require_stageable(const Step& step) const {
    if (const auto obstacle = copilot_obstacle(step, stage_->places())) throw CannotStage(*obstacle);
  }

  [[nodiscard]] ToolCall call_for(const Window& window, const ProbeCommand& command) const {
    if (window.last_caller == Caller::builtin) return builtin_call(command);
    if (window.last_caller == Caller::mcp) return mcp_call();
    if (window.last_caller == Caller::lsp) return lsp_call(workstation_.source_file_for(window.session_id));
    return shell_call(ProbeKit::shell_command(command));
  }

  /// Copilot's policy is undetermined while it cannot read the file.
  [[nodiscard]] std::string managed_file() const {
    if (undetermined_) return "{ unreadable";
    return managed_ == Settings() ? "" : settings_json(managed_);
  }

  void edit_settings(const Step& step) {
    const Step edit = with_real_entries(step, *stage_);
    if (edit.side == Side::project) {
      Settings saved = workstation_.saved_settings();
      apply_edit(saved, edit);
      workstation_.save_settings(saved);
      return;
    }
    apply_edit(managed_, edit);
    if (edit.verb == Verb::undetermined) undetermined_ = true;
    if (edit.verb == Verb::resolved || edit.verb == Verb::clear) undetermined_ = false;
    workstation_.write_managed_file(managed_file());
    for (auto& [name, window] : windows_) {
      if (!window.copilot) continue;
      window.prompt_was_in_the_way |= window.copilot->is_prompting();
      window.copilot->take_in_managed_file();
    }
  }

  Reply session_step(const Step& step) {
    const auto found = windows_.find(step.session);
    if (found == windows_.end()) {
      if (step.verb != Verb::start) return without_process(step.verb, Outcome::absent);
      Window& window = windows_[step.session];
      window.session_id = boost::uuids::to_string(boost::uuids::random_generator()());
      return launch(window, "--session-id=", step.launch);
    }
    Window& window = found->second;
    if (step.verb == Verb::end) {
      windows_.erase(found);
      return copilot_says(Outcome::ok);
    }
    if (window.copilot) return live_step(window, step.verb);
    if (step.verb == Verb::history) throw CannotStage("a closed Copilot cannot be asked for its history");
    if (step.verb == Verb::resume) return launch(window, "--resume=", Launch::plain);
    return without_process(step.verb, Outcome::closed);
  }

  static Reply without_process(Verb verb, Outcome status) {
    if (verb == Verb::history) return copilot_says(Outcome::number);
    if (verb == Verb::status) return copilot_says(status);
    return copilot_says(verb == Verb::prompt ? Outcome::none : Outcome::refused);
  }

  Reply live_step(Window& window, Verb verb) {
    CopilotSession& copilot = *window.copilot;
    if (verb == Verb::restart) return copilot.restart() ? greet(window) : copilot_says(Outcome::refused);
    if (verb == Verb::close) {
      copilot.exit();
      window.copilot.reset();
      return copilot_says(Outcome::ok);
    }
    const bool is_about_prompt = verb == Verb::prompt || answers_prompt(verb);
    if (is_about_prompt && window.prompt_was_in_the_way) {
      throw CannotStage("Copilot cannot be made to take in a managed change while its prompt is open");
    }
    if (verb == Verb::sandbox_on || verb == Verb::sandbox_off)
      return copilot_says(copilot.switch_sandbox(verb == Verb::sandbox_on ? "enable" : "disable"));
    if (verb == Verb::status) return copilot_says(copilot.status());
    if (verb == Verb::prompt) return copilot_says(copilot.is_prompting() ? Outcome::open : Outcome::none);
    if (verb == Verb::history) return history_of(copilot);
    return copilot.is_prompting() ? answer_prompt(window, verb) : copilot_says(Outcome::refused);
  }

  Reply answer_prompt(Window& window, Verb verb) {
    CopilotSession& copilot = *window.copilot;
    if (verb == Verb::run_once) return reply_to(window, copilot.run_once());
    if (verb == Verb::disable_sandbox) return reply_to(window, copilot.disable_sandbox());
    if (verb != Verb::cancel) return copilot_says(Outcome::refused);
    copilot.cancel();
    return copilot_says(Outcome::ok);
  }

  /// The tool calls in the conversation that Copilot sends to its model.
  static Reply history_of(CopilotSession& copilot) {
    if (!copilot.is_prompting() && copilot.converse() == Ending::blocked) {
      throw CannotStage("a blocked Copilot does not show its history");
    }
    const Exchange turn = copilot.last_turn();
    return {.answer = Answer{Outcome::number, turn.earlier_probes + (turn.probes() ? 1 : 0)}};
  }

  Reply launch(Window& window, const std::string& session_flag, Launch how) {
    std::vector<std::string> flags{session_flag + window.session_id, "--allow-all", "--stream=off",
                                   "--no-color", "--disable-builtin-mcps"};
    if (how != Launch::plain) flags.emplace_back(word(how));
    window.copilot = std::make_unique<CopilotSession>(workstation_.launch(flags), model_);
    return greet(window);
  }

  /// Copilot draws its screen before it has its policy, but sends no message without it.
  static Reply greet(Window& window) {
    window.prompt_was_in_the_way = false;
    return copilot_says(window.copilot->converse() == Ending::blocked ? Outcome::blocked : Outcome::ok);
  }

  Reply reply_to(Window& window, Ending ending) {
    if (ending == Ending::blocked) return copilot_says(Outcome::blocked);
    const Exchange turn = window.copilot->last_turn();
    if (window.last_caller == Caller::builtin) {
      const bool turned_down = ending == Ending::bypass_prompt || says_turned_down(turn.tool_result);
      return {.answer = turned_down ? std::optional(Answer{Outcome::deny}) : std::nullopt,
              .command = {.output = turn.tool_result},
              .enforced_by = "code"};
    }
    Finished probe = workstation_.kit().take_report();
    if (probe.status) return {.command = std::move(probe)};
    if (says_no_sandbox(turn.tool_result)) return copilot_says(Outcome::unavailable);
    throw Trouble("Copilot did not run the probe", turn.tool_result);
  }

  Stage* stage_;
  ModelServer model_;
  Workstation workstation_;
  std::map<std::string, Window> windows_;
  Settings managed_;
  bool undetermined_ = false;
};

}  // namespace

std::unique_ptr<SystemUnderTest> copilot_host(Stage& stage, const std::string& copilot) {
  return std::make_unique<CopilotHost>(stage, copilot);
}

std::string try_copilot(Stage& stage, const std::string& copilot) {
  require_mxc_network();
  stage.set_for({}, true);
  const Workstation workstation(stage, copilot, {});
  // This also unpacks Copilot into the cache that the workers share.
  const Finished finished = run_program(workstation.command({"--version"}), std::chrono::minutes(2));
  constexpr std::string_view opening = "GitHub Copilot CLI ";
  const std::size_t place = finished.output.find(opening);
  if (finished.status != 0 || place == std::string::npos) {
    throw Trouble(fmt::format("`{} --version` does not answer as Copilot CLI does", copilot),
                  finished.output);
  }
  // Only a run that ends by itself leaves its compiled code for the sessions.
  run_program(workstation.command({"help"}), std::chrono::minutes(2));
  const std::string rest = finished.output.substr(place + opening.size());
  return boost::trim_right_copy_if(rest.substr(0, rest.find_first_of(" \n")), boost::is_any_of("."));
}

}  // namespace sandcheck::real
