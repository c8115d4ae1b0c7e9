#pragma once

#include "scenarios/language/universe.hpp"

namespace sandcheck::sim {

/// The universe under each other profile, platform, place and user that its settings files leave open, as far
/// as its claims can tell those apart. All have its name.
std::vector<Universe> universes_in_scope(const Universe& universe);

}  // namespace sandcheck::sim
