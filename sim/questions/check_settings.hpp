#pragma once

#include "sim/check/check.hpp"
#include "sim/questions/configuration.hpp"

namespace sandcheck::sim {

/// All that `check` asks: the universes' properties and claims, their `keep` lines, and the settings files.
CheckResult check_with_settings(std::span<const Universe> universes, const Configuration& configuration,
                                const CheckOptions& options);

}  // namespace sandcheck::sim
