#include "real-backend/backends/copilot/window.hpp"

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "real-backend/backends/copilot/tool_calls.hpp"

namespace sandcheck::real {
namespace {

constexpr Milliseconds detached_patience{60'000};

}  // namespace

Window::Window(const Stage& stage, const Workstation& workstation, ModelServer& model)
    : stage_(&stage),
      workstation_(&workstation),
      model_(&model),
      conversation_(boost::uuids::to_string(boost::uuids::random_generator()())) {}

Reply Window::without_process(Verb verb, Outcome status) {
  if (verb == Verb::history) return copilot_says(Outcome::number);
  if (verb == Verb::status) return copilot_says(status);
  return copilot_says(verb == Verb::prompt ? Outcome::none : Outcome::refused);
}

Reply Window::perform(const Step& step) {
  const Verb verb = step.verb;
  if (!copilot_) {
    if (verb == Verb::history) throw CannotStage("a closed Copilot cannot be asked for its history");
    return verb == Verb::resume ? launch(Launch::plain) : without_process(verb, Outcome::closed);
  }
  if (prompt_was_in_the_way_ && (verb == Verb::prompt || answers_prompt(verb))) {
    throw CannotStage("Copilot cannot be made to take in a managed change while its prompt is open");
  }
  switch (verb) {
    using enum Verb;
    case restart: return copilot_->restart() ? greet() : copilot_says(Outcome::refused);
    case sandbox_on: return copilot_says(copilot_->switch_sandbox("enable"));
    case sandbox_off: return copilot_says(copilot_->switch_sandbox("disable"));
    case session_on: return copilot_says(copilot_->switch_sandbox("enable session"));
    case session_off: return copilot_says(copilot_->switch_sandbox("disable session"));
    case add_dir:
      return copilot_says(copilot_->add_folder(stage_->real_path(stage_->places().full_path(step.text))));
    case new_conversation: return start_conversation();
    case close: return Window::close();
    case detach: return Window::detach();
    case cancel:
    case run_once:
    case disable_sandbox:
    case allow_path: return answer_prompt(verb);
    case status: return copilot_says(copilot_->status());
    case prompt: return copilot_says(copilot_->is_prompting() ? Outcome::open : Outcome::none);
    case history: return Window::history();
    case start:
    case resume: return copilot_says(Outcome::refused);
    // The host sees to these.
    case set_switch:
    case add:
    case remove:
    case load:
    case malformed:
    case well_formed:
    case empty_list:
    case unset_switch:
    case unset_list:
    case set_source:
    case undetermined:
    case resolved:
    case clear:
    case set_host:
    case link:
    case missing:
    case show_default:
    case re_enable:
    case retry:
    case end:
    case operate: break;
  }
  throw Trouble("a session of Copilot's was given a step that is not for it");
}

Reply Window::operate(Caller caller, const ProbeCommand& command) {
  workstation_->kit().post(command);
  if (caller == Caller::detached) return run_detached();
  if (!copilot_) return copilot_says(Outcome::refused);
  prompt_was_in_the_way_ = false;
  caller_ = caller;
  call_ = call_for(command);
  return reply_to(repeated_if_lost(copilot_->converse(call_)));
}

void Window::take_in_managed_file() {
  if (!copilot_) return;
  prompt_was_in_the_way_ |= copilot_->is_prompting();
  copilot_->take_in_managed_file([this] { return workstation_->managed_readings(); });
}

Reply Window::launch(Launch how) {
  std::vector<std::string> flags{(is_stored_ ? "--resume=" : "--session-id=") + conversation_,
                                 "--allow-all",
                                 "--stream=off",
                                 "--no-color",
                                 "--log-level=info",
                                 "--disable-builtin-mcps"};
  if (how != Launch::plain) flags.emplace_back(word(how));
  copilot_ = std::make_unique<CopilotSession>(workstation_->launch(flags), *model_);
  return greet();
}

/// Copilot draws its screen before it has its policy, but sends no message without it.
Reply Window::greet() {
  prompt_was_in_the_way_ = false;
  if (copilot_->converse() == Ending::blocked) return copilot_says(Outcome::blocked);
  is_stored_ = true;
  return copilot_says(Outcome::ok);
}

Reply Window::close() {
  copilot_->exit();
  exited_.push_back(std::move(copilot_));
  return copilot_says(Outcome::ok);
}

Reply Window::start_conversation() {
  const std::set<std::string> earlier = workstation_->conversations();
  if (copilot_->start_conversation() != Outcome::ok) return copilot_says(Outcome::refused);
  is_stored_ = false;
  Reply reply = greet();
  for (const std::string& id : workstation_->conversations()) {
    if (!earlier.contains(id)) conversation_ = id;
  }
  return reply;
}

Reply Window::detach() {
  const ProbeKit& kit = workstation_->kit();
  std::string name = random_digits(8);
  prompt_was_in_the_way_ = false;
  const Ending ending = copilot_->converse(detaching_call(kit.listening_shell(name)));
  copilot_->cancel();
  const std::string result = copilot_->last_turn().tool_result;
  if (ending != Ending::finished || !says_detached(result)) return copilot_says(Outcome::refused);
  if (!kit.take_report(detached_patience).status)
    throw Trouble("Copilot's detached shell did not start", result);
  if (!detached_shell_.empty()) kit.dismiss(detached_shell_);
  detached_shell_ = std::move(name);
  return copilot_says(Outcome::ok);
}

Reply Window::answer_prompt(Verb verb) {
  if (!copilot_->is_prompting()) return copilot_says(Outcome::refused);
  if (verb == Verb::run_once) return reply_to(copilot_->run_once());
  if (verb != Verb::cancel) {
    const std::optional<Ending> ending =
        verb == Verb::allow_path ? copilot_->allow_path() : copilot_->disable_sandbox();
    if (!ending) return copilot_says(Outcome::refused);
    const bool is_lost = lost_its_shell(*ending);
    Reply reply = reply_to(repeated_if_lost(*ending));
    // Copilot's own retry never asks again.
    if (is_lost) copilot_->cancel();
    return reply;
  }
  copilot_->cancel();
  return copilot_says(Outcome::ok);
}

/// The probes in the conversation that Copilot sends to its model.
Reply Window::history() {
  if (!copilot_->is_prompting() && copilot_->converse() == Ending::blocked) {
    throw CannotStage("a blocked Copilot does not show its history");
  }
  const Exchange turn = copilot_->last_turn();
  return {.answer = Answer{Outcome::number, turn.earlier_probes + (turn.probes() ? 1 : 0)}};
}

Reply Window::run_detached() const {
  const ProbeKit& kit = workstation_->kit();
  if (detached_shell_.empty() || !kit.call_on(detached_shell_)) return copilot_says(Outcome::refused);
  return {.command = kit.take_report(detached_patience)};
}

ToolCall Window::call_for(const ProbeCommand& command) const {
  if (caller_ == Caller::builtin) return builtin_call(command);
  if (caller_ == Caller::mcp) return mcp_call();
  if (caller_ == Caller::lsp) return lsp_call(workstation_->source_file());
  return shell_call(ProbeKit::shell_command(command));
}

bool Window::lost_its_shell(Ending ending) const {
  return ending == Ending::finished && says_shell_is_gone(copilot_->last_turn().tool_result);
}

/// As a model would. The repeat is no new operation, so `history` does not count it.
Window::Ending Window::repeated_if_lost(Ending ending) {
  if (!lost_its_shell(ending)) return ending;
  ToolCall repeat = call_;
  repeat.is_probe = false;
  return copilot_->converse(std::move(repeat));
}

Reply Window::reply_to(Ending ending) const {
  if (ending == Ending::blocked) return copilot_says(Outcome::blocked);
  const std::string result = copilot_->last_turn().tool_result;
  const bool turned_down = ending == Ending::bypass_prompt || says_turned_down(result);
  if (caller_ == Caller::builtin) {
    return {.answer = turned_down ? std::optional(Answer{Outcome::deny}) : std::nullopt,
            .command = {.output = result},
            .enforced_by = "code"};
  }
  Finished probe = workstation_->kit().take_report();
  if (probe.status) return {.command = std::move(probe)};
  if (says_no_sandbox(result)) return copilot_says(Outcome::unavailable);
  if (caller_ == Caller::lsp && turned_down) {
    throw CannotStage(
        "Copilot asks its language server only about a file that it may read, and the lab's is in /tmp");
  }
  throw Trouble("Copilot did not run the probe", result);
}

}  // namespace sandcheck::real
