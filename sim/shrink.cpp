#include "sim/shrink.hpp"

#include <algorithm>
#include <utility>

#include "sim/simulate.hpp"

namespace sandcheck::sim {
namespace {

/// Preloaded and loaded settings become plain edits, so that each can be dropped alone.
Scenario in_plain_edits(const Scenario& scenario) {
  Scenario plain{.title = scenario.title, .header = scenario.header, .location = scenario.location};
  std::array<Settings, count_of<Side>> settings;
  const auto take = [&](const Step& step) {
    Settings& current = settings[index_of(step.side)];
    if (step.verb != Verb::load) {
      plain.lines.push_back({step});
    } else {
      for (Step& edit : steps::between(step.side, current, *step.loaded))
        plain.lines.push_back({std::move(edit)});
    }
    apply_edit(current, step);
  };
  const auto& [project, managed] = scenario.preload;
  if (project) take({.verb = Verb::load, .side = Side::project, .loaded = project});
  if (managed) take({.verb = Verb::load, .side = Side::managed, .loaded = managed});
  for (const Line& line : scenario.lines) take(line.step);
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
