#pragma once

#include <map>

#include "scenarios/language/universe.hpp"

namespace sandcheck::testing {

struct PlainResult {
  std::uint64_t states = 0;
  std::uint64_t states_up_to_names = 0;
  std::map<Property, std::size_t> steps_to_breach;  ///< all but the property that speaks of history
};

/// The slow and obvious search, one whole world at a time, that the checker must agree with.
PlainResult plain_search(const Universe& universe, std::optional<Fault> fault = std::nullopt);

}  // namespace sandcheck::testing
