#include "scenarios/results/results.hpp"

#include <algorithm>

namespace sandcheck {

Label worst_label(const std::vector<StepResult>& steps) {
  Label worst = Label::pass;
  for (const StepResult& step : steps) worst = worse(worst, step.label);
  return worst;
}

Totals totals_of(const RunResult& run) {
  Totals totals;
  for (const ScenarioResult& scenario : run.scenarios) {
    switch (scenario.label) {
      case Label::pass: ++totals.pass; break;
      case Label::unsupported: ++totals.unsupported; break;
      case Label::inconclusive: ++totals.inconclusive; break;
      case Label::fail: ++totals.fail; break;
    }
    totals.steps += scenario.steps.size();
    totals.by_effect += std::ranges::count_if(scenario.steps, &StepResult::by_effect);
  }
  return totals;
}

Exit exit_of(const RunResult& run, bool allow_unsupported) {
  const Totals totals = totals_of(run);
  if (totals.fail > 0) return Exit::broken;
  bool unstaged = false;
  bool something_held = false;
  for (const ScenarioResult& scenario : run.scenarios) {
    const bool staged = std::ranges::none_of(scenario.steps, is_unstaged);
    // The steps that merely lead up to one that could not be staged prove nothing.
    something_held |= std::ranges::any_of(scenario.steps, [&](const StepResult& step) {
      return step.label == Label::pass && (staged || step.by_effect);
    });
    unstaged |= !staged;
  }
  const bool undecided =
      run.interrupted || totals.inconclusive > 0 || !something_held || (unstaged && !allow_unsupported);
  return undecided ? Exit::no_verdict : Exit::held;
}

}  // namespace sandcheck
