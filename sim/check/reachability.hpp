#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scenarios/results/results.hpp"
#include "sim/check/space.hpp"

namespace sandcheck::sim {

struct Reachable {
  std::uint64_t states = 0;  ///< with symmetry, worlds that differ only in their sessions' names count once
  std::vector<Word> goals;   ///< those that the focus meets somewhere, encounters aside
};

/// Visits every world that can be reached from `seeds`.
Reachable find_reachable(const Space& space, std::span<const NumberedWorld> seeds, unsigned jobs,
                         const Progress& progress = {});

}  // namespace sandcheck::sim
