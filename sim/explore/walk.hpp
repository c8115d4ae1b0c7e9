#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <stdexcept>

#include "sim/explore/stepper.hpp"

namespace sandcheck::sim {

inline constexpr std::size_t most_walked_states = 4'000'000;

/// A breadth-first walk over the steps that a Stepper knows, which remembers a shortest way to each state.
template <class State>
class Walk {
 public:
  struct Point {
    State state;
    std::size_t depth = 0;
    std::size_t parent = 0;
    Letter letter = 0;  ///< that leads here from the parent
  };

  Walk(Stepper& stepper, const State& start) : stepper_(&stepper), points_{{start}} {}

  /// Calls `visit(origin, letter, state)` for every step from every point, nearest first. That moves the
  /// state on, and returns whether to continue. The result says whether every state was visited.
  template <class Visit>
  bool run(std::size_t most_states, const Visit& visit) {
    const std::size_t letters = stepper_->letters();
    boost::unordered_flat_set<State> seen{points_.front().state};
    for (std::size_t origin = 0; origin < points_.size(); ++origin) {
      if (points_.size() > most_states) return false;
      const Point from = points_[origin];
      for (Letter letter = 0; letter < letters; ++letter) {
        State next = from.state;
        if (!visit(origin, letter, next)) return false;
        if (next != from.state && seen.insert(next).second)
          points_.push_back({next, from.depth + 1, origin, letter});
      }
    }
    return true;
  }

  [[nodiscard]] const std::vector<Point>& points() const { return points_; }

  [[nodiscard]] std::vector<Step> steps_to(std::size_t point, const std::string& session) const {
    std::vector<Step> steps;
    for (; point != 0; point = points_[point].parent)
      steps.push_back(stepper_->step(points_[point].letter, session));
    std::ranges::reverse(steps);
    return steps;
  }

 private:
  Stepper* stepper_;
  std::vector<Point> points_;
};

inline void refuse_too_many_views(double views) {
  if (views <= most_walked_states) return;
  throw std::length_error(
      "one session has over 4,000,000 states here, too many to cover; cut `vary project` lines");
}

/// One step of one session's walk. A visitor may change `then`, and `memory`, which is whatever it wants to
/// tell apart besides the view.
struct Edge {
  const Walk<std::pair<View, std::uint32_t>>* walk = nullptr;
  std::size_t origin = 0;
  View from;
  Letter letter = 0;
  model::Reaction then;
  std::uint32_t memory = 0;

  [[nodiscard]] std::size_t depth() const { return walk->points()[origin].depth; }
  [[nodiscard]] std::vector<Step> lead_up(const std::string& session) const {
    return walk->steps_to(origin, session);
  }
};

/// Calls `visit(edge)` for all that one session can go through, until that returns false.
template <class Visit>
void walk_session(Stepper& stepper, const View& start, const Visit& visit) {
  Walk walk(stepper, std::pair(start, std::uint32_t{0}));
  walk.run(most_walked_states, [&](std::size_t origin, Letter letter, auto& state) {
    // NOLINTNEXTLINE(misc-const-correctness): some visitors change it
    Edge edge{&walk, origin, state.first, letter, stepper.take(state.first, letter), state.second};
    const bool goes_on = visit(edge);
    state = {view_after(edge.then), edge.memory};
    return goes_on;
  });
  refuse_too_many_views(static_cast<double>(walk.points().size()));
}

}  // namespace sandcheck::sim
