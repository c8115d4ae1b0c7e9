#pragma once

#include <vector>

#include "scenarios/language/universe.hpp"

namespace sandcheck::sim {

/// The small universes that together exercise every rule and property.
std::vector<Universe> built_in_universes(const Overrides& overrides = {});

/// Universes made from the entries of the preloaded settings: two for the life of sessions, one for each
/// class of operations, and one that holds the files whole. Managed settings stay as the files have them.
/// With no project settings, the user's side is varied at its worst.
std::vector<Universe> derived_universes(const Overrides& overrides);

/// The derived universes if any settings are preloaded, else the built-in ones.
std::vector<Universe> universes_for(const Overrides& overrides);

}  // namespace sandcheck::sim
