#include "sim/diagnose/shrink.hpp"

#include <algorithm>
#include <utility>

#include "sim/explore/simulate.hpp"

namespace sandcheck::sim {
namespace {

/// Preloaded and loaded settings become plain edits, so that each can be dropped alone.
Scenario in_plain_edits(const Scenario& scenario) {
  Scenario plain{.title = scenario.title, .header = scenario.header, .location = scenario.location};
  for_each_plain_line(scenario, [&](const Line& line) { plain.lines.push_back({line.step}); });
  return with_outcomes(std::move(plain));
}

}  // namespace

Scenario shrink(const Scenario& scenario, const std::function<bool(const Scenario&)>& still_shows) {
  Scenario least = in_plain_edits(scenario);
  // Long stretches go first, which keeps the number of tries low when each is a real replay.
  std::size_t stretch = std::max<std::size_t>(1, least.lines.size() / 2);
  while (true) {
    bool shrank = false;
    for (std::size_t end = least.lines.size(); end > 0;) {
      const std::size_t begin = end - std::min(end, stretch);
      Scenario candidate = least;
      candidate.lines.erase(candidate.lines.begin() + static_cast<std::ptrdiff_t>(begin),
                            candidate.lines.begin() + static_cast<std::ptrdiff_t>(end));
      candidate = with_outcomes(std::move(candidate));
      if (!candidate.lines.empty() && still_shows(candidate)) {
        least = std::move(candidate);
        shrank = true;
      }
      end = begin;
    }
    if (stretch == 1 && !shrank) return least;
    stretch = std::max<std::size_t>(1, stretch / 2);
  }
}

}  // namespace sandcheck::sim
