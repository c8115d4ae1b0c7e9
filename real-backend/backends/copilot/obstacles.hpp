#pragma once

#include <optional>
#include <string>

#include "model/vocabulary/places.hpp"
#include "model/vocabulary/step.hpp"

namespace sandcheck::real {

/// Why the step can never be staged on Copilot CLI, if so.
std::optional<std::string> copilot_obstacle(const Step& step, const Places& places);

/// Whether the later managed settings lack a restriction of the earlier.
bool loosens(const Settings& before, const Settings& after);

}  // namespace sandcheck::real
