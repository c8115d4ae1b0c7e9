#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "scenarios/language/universe.hpp"
#include "scenarios/results/results.hpp"
#include "sim/explore/story.hpp"

namespace sandcheck::sim {

struct CheckOptions {
  std::optional<unsigned> sessions;  ///< in place of each universe's own number
  bool any_sessions = false;
  bool symmetry = true;
  bool only_claims = false;  ///< leave out the built-in properties
  std::optional<Fault> fault;
  std::vector<Property> required;
  unsigned jobs = 1;
  std::uint64_t max_memory = std::uint64_t{4} << 30U;  ///< bytes
  Progress progress;
};

/// Searches each universe and merges the results, keeping each property's shortest witness.
CheckResult check(std::span<const Universe> given, const CheckOptions& options = {});

}  // namespace sandcheck::sim
