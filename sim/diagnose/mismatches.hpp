#pragma once

#include <functional>
#include <span>
#include <vector>

#include "scenarios/results/results.hpp"

namespace sandcheck::sim {

/// Runs one scenario on the backend that failed. None if that was interrupted.
using Replayer = std::function<std::optional<ScenarioResult>(const Scenario&)>;

/// Groups the failed steps of `run`, a replay of `scenarios`, by cause, and shrinks one scenario for each
/// cause on the real backend, with at most `budget` replays in all. The gravest cause comes first.
std::vector<Mismatch> find_mismatches(std::span<const Scenario> scenarios, const RunResult& run,
                                      const Replayer& replay, std::size_t budget,
                                      const Progress& progress = {});

}  // namespace sandcheck::sim
