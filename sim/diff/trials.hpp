#pragma once

#include <array>
#include <string>
#include <vector>

#include "sim/diff/diff.hpp"
#include "sim/side_by_side.hpp"

namespace sandcheck::sim {

/// One search for differences: where each side starts, and the steps that both then take.
struct Trial {
  std::array<Scenario, 2> setups;
  SideBySide plan;
};

struct Trials {
  std::vector<Trial> all;
  std::string scope;
};

Trials trials_for(const std::array<DiffSide, 2>& sides);

}  // namespace sandcheck::sim
