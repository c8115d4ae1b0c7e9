#pragma once

#include <rapidcheck.h>

#include <string>
#include "scenarios/language/scenario.hpp"

namespace sandcheck::testing {

// Generators of steps over a few paths and hosts, which nest often.

rc::Gen<Operation> any_operation();
/// A `project`, `managed` or `host` step.
rc::Gen<Step> any_change();
/// A design, places, links, some settings, and the sessions A and B.
rc::Gen<Scenario> any_opening();
rc::Gen<Step> any_session_step(const std::string& session);

}  // namespace sandcheck::testing

namespace sandcheck {
// NOLINTNEXTLINE(readability-identifier-naming): RapidCheck looks this name up
void showValue(const Step& step, std::ostream& out);
}  // namespace sandcheck
