#pragma once

#include "scenarios/results/receipt.hpp"
#include "scenarios/results/results.hpp"
#include "sim/questions/configuration.hpp"

namespace sandcheck::sim {

/// A row for each restriction in the preloaded settings: an operation that it stops, then the same operation
/// in a new session with only that restriction lifted. The last row has the files whole.
RestrictionRows restriction_rows(const Overrides& overrides);

/// Each promise of the settings files that is broken on this platform, with how.
std::vector<std::string> broken_promises(const Configuration& configuration, unsigned jobs);

}  // namespace sandcheck::sim
