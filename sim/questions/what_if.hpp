#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/check/check.hpp"

namespace sandcheck::sim {

/// Each option whose value is only assumed: what depends on it, and how to settle it. It checks again with
/// the option changed, and holds the outcome against `result`.
std::vector<Assumption> assumptions_of(std::span<const Universe> universes, const CheckOptions& options,
                                       const CheckResult& result);

}  // namespace sandcheck::sim
