#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/check/check.hpp"

namespace sandcheck::sim {

// Both of these check again with one option changed, and hold the outcome against `result`.

/// Each option whose value is only assumed: what depends on it, and how to settle it.
std::vector<Assumption> assumptions_of(std::span<const Universe> universes, const CheckOptions& options,
                                       const CheckResult& result);

/// A sentence for each option that was checked as documented, where the observed value breaks a property.
std::vector<std::string> observed_breaches(std::span<const Universe> universes, const CheckOptions& options,
                                           const CheckResult& result);

}  // namespace sandcheck::sim
