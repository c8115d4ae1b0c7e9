#pragma once

#include <vector>

#include "sim/generate/script.hpp"

namespace sandcheck::sim {

/// Every probe of the universe: before any edit, after each edit (for a project's, before and after a
/// restart), and under each two edits together.
void cover_edits(const Script& script, std::vector<Scenario>& suite);

/// One scenario for each way in which two path rules can nest.
std::vector<Scenario> nesting_scenarios(const Header& design);

}  // namespace sandcheck::sim
