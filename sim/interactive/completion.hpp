#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/interactive/workbench.hpp"

namespace sandcheck::sim {

/// The lines that would not be refused now. One that needs a path, host or name also comes without it.
std::vector<std::string> possible_lines(const Workbench& bench);

struct Completion {
  std::string addition;              ///< what surely follows the typed text
  std::vector<std::string> choices;  ///< for the word being typed
};

Completion complete(std::string_view typed, const std::vector<std::string>& lines);

}  // namespace sandcheck::sim
