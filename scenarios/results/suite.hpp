#pragma once

#include "scenarios/language/scenario.hpp"

namespace sandcheck {

/// Which known-bad designs make at least one scenario of a suite fail.
struct FaultScore {
  std::vector<Fault> caught;
  std::vector<Fault> missed;
};

struct Coverage {
  std::string criterion;  ///< plural, such as "transitions"
  std::size_t covered = 0;
  std::size_t reachable = 0;
  std::vector<std::string> uncovered;    ///< reachable, but not in the suite
  std::vector<std::string> unreachable;  ///< what the universes cannot reach
};

struct Suite {
  std::vector<Scenario> scenarios;
  std::vector<Coverage> coverage;
  std::vector<std::size_t> row_uses;  ///< how often the suite takes each row of the transition table
  FaultScore faults;
  std::optional<std::uint64_t> seed;
};

}  // namespace sandcheck
