#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/explore/walk.hpp"

namespace sandcheck::sim {

/// A step that two designs answer differently, after steps that they answer alike.
struct Disagreement {
  const Step* step = nullptr;
  const Step* cause = nullptr;  ///< the step since which their sessions or defaults differ, if one does
  std::array<model::Reaction, 2> sides;
  std::function<std::vector<Step>()> steps;  ///< from the start, up to and with `step`
};

struct SideBySide {
  std::string session = "A";
  std::vector<Step> alphabet;     ///< those of a session name none; the observations are added
  bool past_observations = true;  ///< go on from a state that an observation tells apart
  std::size_t most_states = most_walked_states;
};

struct SideBySideSearch {
  std::size_t states = 0;
  bool complete = true;
};

/// Runs two simulators side by side from where they stand, breadth first over one session's steps and the
/// shared ones. `found` hears of each disagreement, shortest first, and returns whether to go on.
SideBySideSearch run_side_by_side(const std::array<const model::Simulator*, 2>& sides, const SideBySide& plan,
                                  const std::function<bool(const Disagreement&)>& found);

}  // namespace sandcheck::sim
