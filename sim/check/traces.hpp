#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "sim/check/space.hpp"

namespace sandcheck::sim {

/// One step of a trace: a move of a session, or with no actor a variation.
struct TraceStep {
  Id shared = 0;  ///< the state in which it is taken
  Id actor = no_id;
  Id effect = quiet;
  Id command = 0;
};

/// A shortest way to a world in which the focus meets a goal.
struct Trace {
  std::size_t seed = 0;
  std::vector<TraceStep> path;
  Id view = no_id;  ///< where the focus then meets it; none if the last step did, in an encounter
};

struct Traces {
  std::map<Goal, Trace> found;
  bool complete = true;  ///< false if memory ran out before a goal was found or ruled out
};

/// Searches breadth first until each of `goals` is met or no world is left.
Traces find_traces(const Space& space, std::span<const NumberedWorld> seeds, std::vector<Word> goals,
                   std::uint64_t max_bytes);

}  // namespace sandcheck::sim
