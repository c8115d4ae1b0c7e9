#include "sim/explore/simulate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/faults/faults.hpp"
#include "model/session/simulator.hpp"
#include "scenarios/language/print.hpp"
#include "scenarios/results/stopwatch.hpp"
#include "sim/explore/parallel.hpp"

namespace sandcheck::sim {
namespace {

/// With no stated outcome any answer will do but `refused`, which a mistyped session name would get.
bool meets_expectation(const Line& line, const Answer& answer) {
  if (line.expected) return *line.expected == answer;
  return answer.outcome != Outcome::refused;
}

ScenarioResult simulate_one(const Scenario& scenario, std::optional<Fault> fault) {
  const Stopwatch stopwatch;
  ScenarioResult result{.id = id_of(scenario), .title = scenario.title, .location = scenario.location};
  result.steps.reserve(scenario.lines.size());
  model::Simulator simulator = simulator_before(scenario, fault);
  // A step with no stated outcome is held to the real rules' answer, so a fault cannot hide there.
  const std::vector<Answer> real = fault ? predict(scenario) : std::vector<Answer>();
  for (const Line& line : scenario.lines) {
    const model::Reply reply = simulator.step(line.step);
    const Answer unstated = fault ? real[result.steps.size()] : reply.answer;
    StepResult& step = result.steps.emplace_back(StepResult{.text = to_text(line.step),
                                                            .session = line.step.session,
                                                            .line = line.number,
                                                            .expected = line.expected.value_or(unstated),
                                                            .observed = reply.answer});
    if (meets_expectation(line, reply.answer) && step.expected == reply.answer) continue;
    if (step.expected == reply.answer) step.expected = {Outcome::ok};
    step.label = Label::fail;
    step.reason = fmt::format("{} ({})", because(reply), word(mark_of(reply)));
  }
  result.label = worst_label(result.steps);
  result.seconds = stopwatch.seconds();
  return result;
}

}  // namespace

model::Simulator simulator_before(const Scenario& scenario, std::optional<Fault> fault) {
  model::Simulator simulator(scenario.header, model::maker_of(fault));
  for (const Step& load : scenario.preload.loads()) simulator.step(load);
  return simulator;
}

model::Simulator simulator_after(const Scenario& scenario, std::optional<Fault> fault) {
  model::Simulator simulator = simulator_before(scenario, fault);
  for (const Line& line : scenario.lines) simulator.step(line.step);
  return simulator;
}

std::vector<Answer> predict(const Scenario& scenario, std::optional<Fault> fault) {
  model::Simulator simulator = simulator_before(scenario, fault);
  std::vector<Answer> answers;
  answers.reserve(scenario.lines.size());
  for (const Line& line : scenario.lines) answers.push_back(simulator.step(line.step).answer);
  return answers;
}

Scenario with_outcomes(Scenario scenario, std::optional<Fault> fault) {
  const std::vector<Answer> answers = predict(scenario, fault);
  const std::vector<Answer> real = fault ? predict(scenario) : answers;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    Line& line = scenario.lines[i];
    // An `ok` is worth stating where another design answers something else.
    const bool in_doubt =
        line.step.verb == Verb::cancel || line.step.verb == Verb::retry || answers[i] != real[i];
    line.expected = answers[i].outcome != Outcome::ok || in_doubt ? std::optional(answers[i]) : std::nullopt;
  }
  return scenario;
}

RunResult simulate(std::span<const Scenario> scenarios, std::optional<Fault> fault, unsigned jobs) {
  const Stopwatch stopwatch;
  RunResult run{.subject = {.backend = "model", .description = "the model"}};
  if (fault) run.subject.description += fmt::format(" with the fault {}", word(*fault));
  run.scenarios.resize(scenarios.size());
  for_each_index(scenarios.size(), jobs,
                 [&](std::size_t i) { run.scenarios[i] = simulate_one(scenarios[i], fault); });
  run.seconds = stopwatch.seconds();
  return run;
}

Findings findings_of(RunResult rows, Receipt receipt) {
  std::vector<std::size_t> row_uses(model::transition_table().size());
  for (const Scenario& scenario : receipt.scenarios) {
    const model::Simulator simulator = simulator_after(scenario);
    std::ranges::transform(row_uses, simulator.row_uses(), row_uses.begin(), std::plus());
  }
  return {.row_uses = std::move(row_uses), .run = std::move(rows), .receipt = std::move(receipt)};
}

FaultScore fault_score(std::span<const Scenario> scenarios) {
  FaultScore score{.missed = {every<Fault>.begin(), every<Fault>.end()}};
  for (const Scenario& scenario : scenarios) {
    if (score.missed.empty()) break;
    const std::vector<Answer> real = predict(scenario);
    // A scenario that fails anyway would seem to catch every fault.
    if (!std::ranges::equal(scenario.lines, real, meets_expectation)) continue;
    std::erase_if(score.missed, [&](Fault fault) { return predict(scenario, fault) != real; });
  }
  for (const Fault fault : every<Fault>) {
    if (std::ranges::count(score.missed, fault) == 0) score.caught.push_back(fault);
  }
  return score;
}

}  // namespace sandcheck::sim
