#pragma once

#include <string>

#include "scenarios/language/universe.hpp"

namespace sandcheck {

/// A step as the language spells it. A step of a session that names none is printed without a name.
std::string to_text(const Step& step);
/// "read /data", "via mcp connect example.test".
std::string to_text(const Operation& operation);
/// The step, and `=> OUTCOME` if one is expected.
std::string to_text(const Line& line);
std::string to_text(const Condition& condition);
std::string to_text(const Claim& claim);
std::string to_text(const Requirement& requirement);

/// A scenario that stands alone: preloaded settings and `load` steps are spelt out as plain edits.
std::string to_text(const Scenario& scenario);
std::string to_text(const Universe& universe);

/// A short id that depends only on the header and the steps, so it outlives changes to other scenarios.
std::string id_of(const Scenario& scenario);

}  // namespace sandcheck
