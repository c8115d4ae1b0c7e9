#pragma once

#include <string>

#include "sim/interactive/workbench.hpp"

namespace sandcheck::reports {

/// The step's outcome, and only what it changed.
std::string consequence_text(const sim::Consequence& consequence);
/// The rule behind the outcome, with its mark.
std::string reason_text(const sim::Consequence& consequence);
/// Tables of the project, the managed settings, the host and the sessions.
std::string world_text(const sim::Workbench& bench);

}  // namespace sandcheck::reports
