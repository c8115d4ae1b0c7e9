#pragma once

#include <vector>

#include "scenarios/language/universe.hpp"

namespace sandcheck::sim {

/// The small universes that together exercise every rule and property.
std::vector<Universe> built_in_universes(const Overrides& overrides = {});

/// Universes made from the preloaded settings: two for the life of sessions, and a few for each kind of class
/// of operations. Managed settings stay as the files have them, and the user's entries and switches come and
/// go.
std::vector<Universe> derived_universes(const Overrides& overrides);

/// Universes that vary nothing, and together probe each entry of the preloaded settings. One holds the files
/// whole. There are none if nothing is preloaded.
std::vector<Universe> entry_universes(const Overrides& overrides);

/// The derived universes if any settings are preloaded, else the built-in ones.
std::vector<Universe> universes_for(const Overrides& overrides);

}  // namespace sandcheck::sim
