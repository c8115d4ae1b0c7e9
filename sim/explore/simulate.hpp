#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/vocabulary/property_names.hpp"
#include "scenarios/results/findings.hpp"
#include "scenarios/results/results.hpp"
#include "scenarios/results/suite.hpp"

namespace sandcheck::model {
class Simulator;
}

namespace sandcheck::sim {

/// A simulator that stands before a scenario's first step, or after its last.
model::Simulator simulator_before(const Scenario& scenario, std::optional<Fault> fault = std::nullopt);
model::Simulator simulator_after(const Scenario& scenario, std::optional<Fault> fault = std::nullopt);

/// The model's answer to each line. Stated outcomes play no part.
std::vector<Answer> predict(const Scenario& scenario, std::optional<Fault> fault = std::nullopt);

/// The scenario with the model's answers as its stated outcomes. A plain `ok` goes without saying.
Scenario with_outcomes(Scenario scenario, std::optional<Fault> fault = std::nullopt);

/// Holds each line's stated outcome against the model's.
RunResult simulate(std::span<const Scenario> scenarios, std::optional<Fault> fault = std::nullopt,
                   unsigned jobs = 1);

/// A receipt with its rows, and the rows of the transition table that those take.
Findings findings_of(RunResult rows, Receipt receipt);

FaultScore fault_score(std::span<const Scenario> scenarios);

}  // namespace sandcheck::sim
