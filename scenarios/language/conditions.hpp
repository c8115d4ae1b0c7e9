#pragma once

#include "scenarios/language/universe.hpp"
#include "scenarios/language/words.hpp"

namespace sandcheck::language {

/// Reads the rest of the line.
Condition read_condition(Words& words);

}  // namespace sandcheck::language
