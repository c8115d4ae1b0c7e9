#pragma once

#include <deque>
#include <vector>

#include "sim/generate/script.hpp"
#include "sim/generate/suite.hpp"

namespace sandcheck::sim {

/// `options.count` scenarios drawn by RapidCheck from `options.seed`. Each mixes the steps of one universe
/// with those of the first. One that exposes `options.fault` is shrunk.
std::vector<Scenario> random_scenarios(const std::deque<Script>& scripts, const GenerateOptions& options);

}  // namespace sandcheck::sim
