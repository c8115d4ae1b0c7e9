#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "scenarios/results/results.hpp"

namespace sandcheck {

/// One of the even parts of a suite. Scenarios are dealt out in turn, as cards are.
struct Shard {
  std::size_t index = 1;  ///< from 1
  std::size_t count = 1;
  std::size_t suite_size = 0;
  std::string suite_digest;  ///< the same only for shards of one suite

  /// Whether the scenario at this place of the suite, from 0, is in the shard.
  [[nodiscard]] bool holds(std::size_t place) const { return place % count == index - 1; }
};

/// Reads `I/N`. Throws BadInput.
Shard parse_shard(std::string_view text);

/// The shard's scenarios. Notes in `shard` which suite they came from.
std::vector<Scenario> deal(std::vector<Scenario> suite, Shard& shard);

/// Undoes the deal: the results of every shard, given in order, return to the order of the suite.
std::vector<ScenarioResult> gather(std::vector<std::vector<ScenarioResult>> shards);

}  // namespace sandcheck
