#pragma once

#include <array>
#include <string>
#include <vector>

#include "sim/explore/side_by_side.hpp"
#include "sim/questions/diff.hpp"

namespace sandcheck::sim {

/// One search for differences: where each side starts, and the steps that both then take.
struct DiffSearch {
  std::array<Scenario, 2> setups;
  SideBySide plan;
};

struct DiffSearches {
  std::vector<DiffSearch> all;
  std::string scope;
};

DiffSearches diff_searches(const std::array<DiffSide, 2>& sides);

}  // namespace sandcheck::sim
