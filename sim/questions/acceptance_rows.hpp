#pragma once

#include "scenarios/results/receipt.hpp"
#include "scenarios/results/results.hpp"

namespace sandcheck::sim {

/// A row for each restriction in the preloaded settings: an operation that it stops, then the same operation
/// in a new session with only that restriction lifted.
RestrictionRows restriction_rows(const Overrides& overrides);

}  // namespace sandcheck::sim
