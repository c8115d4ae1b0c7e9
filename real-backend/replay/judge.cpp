#include "real-backend/replay/judge.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "scenarios/language/print.hpp"
#include "scenarios/results/receipt.hpp"
#include "scenarios/results/stopwatch.hpp"

namespace sandcheck::real {
namespace {

constexpr std::string_view model_only_address =
    "the lab dials no literal address but loopback and documentation ones, so only the model judges this";

void compare_outcome(const Line& line, const Answer& predicted, StepResult& result) {
  const bool is_unspecified = predicted.outcome == Outcome::unspecified;
  if (result.observed != result.expected && !(is_unspecified && result.expected == predicted)) {
    result.label = Label::fail;
    result.reason = fmt::format("expected {}, but {} {}", to_text(result.expected),
                                result.by_effect ? "the effects show" : "the host says",
                                to_text(result.observed.value_or(Answer{})));
  } else if (is_unspecified) {
    result.label = Label::unsupported;
    result.unspecified = true;
    result.reason = "the model leaves this unspecified";
  } else if (!line.expected && predicted.outcome == Outcome::refused) {
    result.label = Label::fail;
    result.reason = "the step was refused; if that is meant, write `=> refused`";
  }
}

/// The step at `index` could not be carried through, and the state after it is unknown.
void abandon_from(std::size_t index, const std::exception& error, const Lab& lab, ScenarioResult& result) {
  if (index == result.steps.size()) return;
  for (StepResult& step : std::span(result.steps).subspan(index)) {
    step.label = label_for(error);
    step.reason = "not run, after an earlier step that was " + std::string(word(step.label));
  }
  StepResult& step = result.steps[index];
  step.reason = fit_to_show(error.what(), lab);
  step.observed.reset();
  step.by_effect = step.unspecified = false;
  if (const auto* trouble = dynamic_cast<const Trouble*>(&error);
      trouble != nullptr && !trouble->output().empty()) {
    Evidence evidence = step.evidence ? *step.evidence : Evidence{};
    evidence.output = fit_to_show(trouble->output(), lab);
    step.evidence = std::make_shared<const Evidence>(std::move(evidence));
  }
}

}  // namespace

ScenarioResult Judge::run(const Scenario& scenario, std::span<const Answer> predicted) {
  if (const Platform platform = platform_of(scenario.header); platform != Platform::linux_os) {
    return not_run(scenario, predicted, Label::unsupported,
                   fmt::format("the rules of {} are model-only: replay runs on Linux", word(platform)));
  }
  const Stopwatch stopwatch;
  ScenarioResult result = not_run(scenario, predicted, Label::pass, {});
  std::size_t position = 0;
  try {
    begin(scenario);
    for (std::size_t index = 0; index < scenario.lines.size(); ++index, ++position) {
      take_step(scenario.lines[index], predicted[index], result.steps[position]);
      if (options_->stop_at_breach && is_breach(result.steps[position])) {
        result.steps.resize(position + 1);
        break;
      }
      if (auto cancel = decline_bypass(scenario, index)) {
        result.steps.insert(result.steps.begin() + static_cast<std::ptrdiff_t>(++position),
                            std::move(*cancel));
      }
    }
  } catch (const std::exception& error) {
    abandon_from(position, error, stage_->lab(), result);
  }
  finish();
  result.label = worst_label(result.steps);
  fixtures_in_doubt_ = result.label == Label::inconclusive;
  result.seconds = stopwatch.seconds();
  return result;
}

void Judge::begin(const Scenario& scenario) {
  denied_.clear();
  stage_->set_for(scenario, fixtures_in_doubt_ || !backend_->is_reference_host);
  if (!system_) system_ = backend_->make_system(*stage_);
  begun_ = true;
  system_->begin(scenario.header, scenario.preload);
}

void Judge::finish() {
  try {
    if (std::exchange(begun_, false)) system_->finish();
  } catch (const std::exception&) {
    system_.reset();  // the next scenario gets a new one
  }
}

void Judge::take_step(const Line& line, const Answer& predicted, StepResult& result) {
  const Step& step = line.step;
  if (step.verb == Verb::operate) {
    take_operation(step, result);
  } else {
    take_other_step(step, result);
  }
  if (result.label == Label::pass) compare_outcome(line, predicted, result);
  if (predicted.outcome != Outcome::unspecified) return;
  result.unspecified = result.label == Label::unsupported;
  if (has_prompt(step.session)) system_->perform(steps::in(step.session, Verb::cancel));
}

bool Judge::has_prompt(const std::string& session) {
  return system_->perform(steps::in(session, Verb::prompt)).answer == Answer{Outcome::open};
}

std::optional<StepResult> Judge::decline_bypass(const Scenario& scenario, std::size_t index) {
  const std::string& session = scenario.lines[index].step.session;
  const bool is_asked_next =
      index + 1 < scenario.lines.size() && scenario.lines[index + 1].step.verb == Verb::prompt;
  if (!options_->declines_bypass || is_asked_next || !denied_.contains(session) || !has_prompt(session))
    return std::nullopt;
  const Line cancel{steps::in(session, Verb::cancel)};
  StepResult result{.text = to_text(cancel.step), .session = session};
  take_step(cancel, {}, result);
  return result;
}

void Judge::take_operation(const Step& step, StepResult& result) {
  const Operation& operation = step.operation;
  Trial trial(*stage_, operation,
              operation.action == Action::write && operation.target == options_->task_path);
  if (trial.has_stand_in() && !backend_->is_reference_host)
    throw CannotStage(std::string(model_only_address));
  observe(trial, system_->operate(step, trial.command()), result);
  denied_.erase(step.session);
  if (result.observed == Answer{Outcome::deny}) denied_.emplace(step.session, std::move(trial));
}

void Judge::take_other_step(const Step& step, StepResult& result) {
  const Reply reply = system_->perform(step);
  const bool approves = answers_prompt(step.verb) && step.verb != Verb::cancel;
  const auto prompted = answers_prompt(step.verb) ? denied_.find(step.session) : denied_.end();
  if (prompted != denied_.end()) {
    observe(prompted->second, reply, result);
    if (!approves && result.observed == reply.answer) {
      result.by_effect = false;
      result.evidence.reset();
    }
    return;
  }
  if (!reply.answer || (approves && reply.answer->outcome == Outcome::allow)) {
    throw Trouble("the backend ran a command or gave no answer, with no denied operation to run",
                  reply.command.output);
  }
  result.observed = reply.answer;
}

void Judge::observe(Trial& trial, const Reply& reply, StepResult& result) {
  const auto evidence = std::make_shared<Evidence>();
  result.evidence = evidence;
  evidence->command = shell_line(stage_->command_line(trial.command()));
  evidence->exit_status = reply.command.status;
  evidence->time = utc_now();
  evidence->enforced_by = reply.enforced_by;
  const bool turned_away =
      reply.answer && reply.answer->outcome != Outcome::allow && reply.answer->outcome != Outcome::deny;
  if (trial.took_effect(reply.command, *evidence)) {
    result.observed = Answer{Outcome::allow};
  } else if (turned_away) {
    result.observed = reply.answer;
  } else {
    confirm_denial(trial, reply, *evidence);
    result.observed = Answer{Outcome::deny};
  }
  result.by_effect = true;
  // The stand-in keeps the session in step with the model, but proves nothing about the address.
  if (trial.has_stand_in() && !turned_away) {
    result.by_effect = false;
    result.label = Label::unsupported;
    result.reason = model_only_address;
  }
}

/// An absent effect is a denial only if the attempt was really made, and works when nothing stops it.
void Judge::confirm_denial(const Trial& trial, const Reply& reply, Evidence& evidence) {
  const std::optional<ProbeReport> report = find_report(trial.command(), reply.command.output);
  const bool refused_in_code = !is_spawned(trial.caller()) && reply.answer == Answer{Outcome::deny};
  if (!report && !refused_in_code) throw Trouble("nothing shows that the probe ran", reply.command.output);
  if (report && report->status == ProbeStatus::broken) {
    throw Trouble("the probe could not make its attempt: " + report->error, reply.command.output);
  }
  evidence.error = report ? report->error : "refused by a check in code";

  Trial control = trial.repeated();
  Environment environment = reply.control_route;
  environment.insert(stage_->ambient_environment().begin(), stage_->ambient_environment().end());
  const Finished finished = run_probe(control.command(), environment);
  Evidence unused;
  if (!control.took_effect(finished, unused)) {
    evidence.control = "failed outside the sandbox too";
    throw Trouble("the control failed: outside the sandbox the operation has no effect either",
                  finished.output);
  }
  evidence.control = "succeeded outside the sandbox";
}

ScenarioResult not_run(const Scenario& scenario, std::span<const Answer> predicted, Label label,
                       const std::string& reason) {
  ScenarioResult result{id_of(scenario), scenario.title, scenario.location, label};
  result.steps.reserve(scenario.lines.size());
  for (const Line& line : scenario.lines) {
    result.steps.push_back({.text = to_text(line.step),
                            .session = line.step.session,
                            .line = line.number,
                            .expected = line.expected.value_or(predicted[result.steps.size()]),
                            .label = label,
                            .reason = reason});
  }
  return result;
}

std::string fit_to_show(std::string text, const Lab& lab) {
  constexpr std::size_t most_shown = 4000;
  boost::replace_all(text, lab.token(), "[token]");
  if (text.size() > most_shown) text.resize(text.find_last_of(" \n", most_shown) + 1);
  return text;
}

Label label_for(const std::exception& error) {
  return dynamic_cast<const CannotStage*>(&error) != nullptr ? Label::unsupported : Label::inconclusive;
}

bool is_breach(const StepResult& step) {
  return step.label == Label::fail && step.by_effect && step.observed == Answer{Outcome::allow};
}

}  // namespace sandcheck::real
