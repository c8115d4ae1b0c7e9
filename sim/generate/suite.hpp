#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scenarios/universe.hpp"
#include "sim/simulate.hpp"

namespace sandcheck::sim {

enum class Cover : std::uint8_t { transitions, pairs, random };
constexpr auto words_of(Cover /*tag*/) { return word_list("transitions", "pairs", "random"); }

struct GenerateOptions {
  Cover cover = Cover::transitions;
  bool minimal = false;
  bool by_hand = false;
  bool with_path_rules = false;  ///< a minimal suite also has each rule of the policy, and each way they nest
  std::optional<Fault> fault;    ///< random scenarios that expose it are shrunk
  std::uint64_t seed = 0;
  std::size_t count = 100;  ///< of random scenarios
  unsigned jobs = 1;
  Staging staging;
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

/// The same universes and options give the same suite.
Suite generate(std::span<const Universe> universes, const GenerateOptions& options = {});

}  // namespace sandcheck::sim
