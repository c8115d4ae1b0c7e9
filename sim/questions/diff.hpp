#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scenarios/language/universe.hpp"
#include "scenarios/results/results.hpp"
#include "sim/explore/story.hpp"

namespace sandcheck::sim {

/// One side of a diff: a design and its settings, and the universes that bound it if it has any.
struct DiffSide {
  std::string name;
  Overrides overrides;
  std::vector<Universe> universes;
  /// Keys that may bear on an agent and that the model lacks, with their values.
  std::map<std::string, std::string> unmodelled;
  std::string misread;  ///< why its file cannot be what the side takes it for
};

/// What the right side does, beside the left.
SANDCHECK_WORDS(Direction, wider, narrower, other)

struct Difference {
  std::string summary;
  Direction direction = Direction::other;
  std::array<Outcome, 2> answers{};
  std::array<std::string, 2> reasons;
  std::string option;    ///< the one option that accounts for it, if there is one
  std::string scenario;  ///< the steps with the left side's answers, and without its settings files
  std::array<Witness, 2> witnesses;   ///< the same on each side, standing alone
  std::vector<std::string> likewise;  ///< other paths and hosts at which it shows
  std::size_t steps = 0;
};

struct DiffResult {
  std::array<std::string, 2> names;
  std::string scope;  ///< what was searched, in a sentence
  std::uint64_t states = 0;
  std::string shortfall;  ///< why there may be more differences; empty if the search was complete
  std::vector<Difference> differences;  ///< shortest first

  [[nodiscard]] bool complete() const { return shortfall.empty(); }
};

/// A shortest scenario for each way in which the sides differ. Sides with no universes are compared on all
/// that their settings name.
DiffResult diff(const std::array<DiffSide, 2>& sides, unsigned jobs = 1);

/// Gives the right side the left's value of a key, a list entry or an option, so that all else is still
/// compared. A key takes those inside it along. Returns whether the sides differed in it.
bool waive(std::array<DiffSide, 2>& sides, std::string_view name);

/// With `only`, differences in other directions do not count.
inline bool counts(const Difference& difference, std::optional<Direction> only) {
  return only.value_or(difference.direction) == difference.direction;
}

Exit exit_of(const DiffResult& result, std::optional<Direction> only = std::nullopt);

}  // namespace sandcheck::sim
