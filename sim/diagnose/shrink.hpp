#pragma once

#include <functional>

#include "scenarios/language/scenario.hpp"

namespace sandcheck::sim {

/// Drops steps and preloaded settings for as long as `still_shows` is true of what is left. Each candidate
/// carries the model's own outcomes. No single step of the result can go.
Scenario shrink(const Scenario& scenario, const std::function<bool(const Scenario&)>& still_shows);

}  // namespace sandcheck::sim
