#pragma once

#include <vector>

#include "scenarios/results/capability.hpp"

namespace sandcheck::real {

/// Tries each capability for real.
std::vector<Capability> examine_host(const Oracle& oracle);

/// What the capabilities that are not optional come to.
Exit exit_of(const std::vector<Capability>& capabilities);

}  // namespace sandcheck::real
