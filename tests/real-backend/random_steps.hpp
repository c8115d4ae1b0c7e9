#pragma once

#include <rapidcheck/Gen.h>

#include "scenarios/scenario.hpp"

namespace sandcheck::testing {

/// A design, places, links, some settings and two sessions.
rc::Gen<Scenario> any_opening();
/// Over a few paths and hosts that nest in every way. It is never `git` or `gh`, which are slow.
rc::Gen<Step> any_step();

}  // namespace sandcheck::testing
