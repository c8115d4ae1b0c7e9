#pragma once

#include <string>

#include "scenarios/results/check_result.hpp"

namespace sandcheck::reports {

/// The numbered steps with what changed at each, then what they show.
std::string story_text(const Witness& witness, std::size_t indent = 2);

/// The story, then the same as a scenario to paste into a file.
std::string witness_text(const Witness& witness, std::size_t indent = 2);

}  // namespace sandcheck::reports
