#pragma once

#include <optional>
#include <string>

#include "model/vocabulary/property_names.hpp"
#include "scenarios/language/scenario.hpp"
#include "scenarios/results/check_result.hpp"

namespace sandcheck::sim {

/// Runs the scenario, states each outcome that matters, and notes what each step changed.
Witness tell(Scenario scenario, std::size_t setup_steps, std::string moral,
             std::optional<Fault> fault = std::nullopt);

}  // namespace sandcheck::sim
