#pragma once

#include <string>
#include <string_view>

#include "scenarios/language/parse.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::testing {

/// The steps of `text` that the model answers otherwise than stated, one a line.
inline std::string failures_in(std::string_view text, std::optional<Fault> fault = std::nullopt) {
  std::string failures;
  const RunResult run = sim::simulate(parse_scenarios(text), fault);
  for (const ScenarioResult& scenario : run.scenarios) {
    for (const StepResult& step : scenario.steps) {
      if (step.label != Label::pass)
        failures += step.text + " => " + to_text(step.observed.value_or(Answer())) + '\n';
    }
  }
  return failures;
}

}  // namespace sandcheck::testing
