#pragma once

#include "scenarios/language/words.hpp"
#include "scenarios/universe.hpp"

namespace sandcheck::language {

/// Reads the rest of the line.
Condition read_condition(Words& words);

}  // namespace sandcheck::language
