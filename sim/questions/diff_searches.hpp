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
  std::vector<std::string> likewise;  ///< other paths and hosts at which the sides differ in the same way
};

struct DiffSearches {
  std::vector<DiffSearch> all;
  std::string scope;
};

/// For sides that universes bound.
DiffSearches universe_searches(const std::array<DiffSide, 2>& sides);
/// For settings files: the life of a session, and a search for each way in which the policies differ.
DiffSearches settings_searches(const std::array<DiffSide, 2>& sides, unsigned jobs);

}  // namespace sandcheck::sim
