#pragma once

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "sim/player.hpp"

namespace sandcheck::sim {

/// A breadth-first walk over all that one session can go through, which remembers a shortest way to each
/// point.
class Walk {
 public:
  struct Point {
    Standpoint standpoint;
    std::uint32_t memory = 0;  ///< whatever the walker wants to tell apart besides the standpoint
    std::uint32_t depth = 0;
    std::size_t parent = 0;
    Letter letter = 0;
  };

  struct Edge {
    std::size_t origin = 0;
    Point from;
    Letter letter = 0;
    model::Reaction then;
    std::uint32_t memory = 0;  ///< of the next point; the visitor may change it
  };

  /// It takes only the steps that the player knows now.
  Walk(Player& player, const Standpoint& start)
      : player_(&player), letters_(player.letters()), points_{{start}} {}

  static void refuse_past_limit(double points) {
    constexpr double most_points = 4e6;
    if (points <= most_points) return;
    throw std::length_error(
        "one session has over 4,000,000 states here, too many to cover; cut `vary project` lines");
  }

  /// Calls `visit(edge)` for every step from every point, nearest first, until that returns false.
  template <class Visit>
  void run(const Visit& visit) {
    boost::unordered_flat_set<std::pair<Standpoint, std::uint32_t>> seen{{points_.front().standpoint, 0}};
    for (std::size_t origin = 0; origin < points_.size(); ++origin) {
      refuse_past_limit(static_cast<double>(points_.size()));
      const Point from = points_[origin];
      for (Letter letter = 0; letter < letters_; ++letter) {
        // NOLINTNEXTLINE(misc-const-correctness): some visitors change it
        Edge edge{origin, from, letter, player_->take(from.standpoint, letter), from.memory};
        if (!visit(edge)) return;
        const Standpoint next = standpoint_after(edge.then);
        if ((next != from.standpoint || edge.memory != from.memory) &&
            seen.emplace(next, edge.memory).second) {
          points_.push_back({next, edge.memory, from.depth + 1, origin, letter});
        }
      }
    }
  }

  [[nodiscard]] std::vector<Step> steps_to(std::size_t point, const std::string& session) const {
    std::vector<Step> steps;
    for (; point != 0; point = points_[point].parent)
      steps.push_back(player_->step(points_[point].letter, session));
    std::ranges::reverse(steps);
    return steps;
  }

 private:
  Player* player_;
  std::size_t letters_;
  std::vector<Point> points_;
};

}  // namespace sandcheck::sim
