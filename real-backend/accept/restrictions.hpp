#pragma once

#include <string>
#include <vector>

#include "scenarios/results.hpp"

namespace sandcheck::real {

struct RestrictionRows {
  std::vector<Scenario> rows;
  std::vector<std::string> not_in_force;  ///< restrictions that the files ask for, to no effect
};

/// A row for each restriction in the preloaded settings: an operation that it stops, then the same operation
/// in a new session with only that restriction lifted.
RestrictionRows restriction_rows(const Overrides& overrides, const Oracle& oracle);

}  // namespace sandcheck::real
