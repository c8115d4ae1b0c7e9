#pragma once

#include <string>
#include <vector>

#include "scenarios/results/findings.hpp"

namespace sandcheck::reports {

/// How a scenario stands against the baseline, or else its label.
std::string kind_of(Label label, Change change);

/// Scenarios that went wrong in one way, shown by the first or least of them.
struct Failure {
  std::string kind;
  const ScenarioResult* scenario = nullptr;
  const Mismatch* mismatch = nullptr;
  std::size_t count = 1;
};

/// Worst first. The model's `unspecified` steps are no failure.
std::vector<Failure> failures_of(const Findings& findings);
std::string title_of(const Failure& failure);
/// Its place, how many share it, and the option that would explain it.
std::string remarks_on(const Failure& failure);

/// "expected deny, observed allow", and the reason.
std::string failure_of(const StepResult& step);
/// The first step with the scenario's own label, and what went wrong there. Empty for a pass.
std::string first_failure(const ScenarioResult& scenario);

/// The steps that did not pass, less the model's `unspecified` ones: the worst few, in their order.
std::vector<const StepResult*> failed_steps(const ScenarioResult& scenario);

}  // namespace sandcheck::reports
