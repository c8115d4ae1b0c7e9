#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "scenarios/language/universe.hpp"
#include "scenarios/results/suite.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::sim {

SANDCHECK_WORDS(Cover, transitions, pairs, random)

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

/// The same universes and options give the same suite.
Suite generate(std::span<const Universe> universes, const GenerateOptions& options = {});

}  // namespace sandcheck::sim
