#include "scenarios/language/scenario.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace sandcheck {
namespace {

/// There is always one, as even an idle managed step has effects.
std::vector<Step> edits_for_load(Side side, const Settings& from, const Settings& to) {
  std::vector<Step> edits = steps::between(side, from, to);
  if (!edits.empty()) return edits;
  if (side == Side::managed && !to.get(Switch::sandbox).has_value()) return {steps::unset(Switch::sandbox)};
  return {steps::set(side, Switch::sandbox, to.is_on(Switch::sandbox))};
}

}  // namespace

const Settings& Preload::settings(Side side) const {
  static const Settings none;
  const auto& given = side == Side::project ? project : managed;
  return given ? *given : none;
}

std::vector<Step> Preload::loads() const {
  std::vector<Step> steps;
  if (project) steps.push_back({.verb = Verb::load, .side = Side::project, .loaded = project});
  if (managed) steps.push_back({.verb = Verb::load, .side = Side::managed, .loaded = managed});
  if (source == Source::server) steps.push_back(steps::source(*source));
  return steps;
}

Scenario with_value(Scenario scenario, OptionValue value) {
  scenario.header = with_value(std::move(scenario.header), value);
  return scenario;
}

void for_each_plain_line(const Scenario& scenario, const std::function<void(const Line&)>& visit) {
  const auto visit_edits = [&](std::vector<Step> edits) {
    for (Step& edit : edits) visit({std::move(edit)});
  };
  std::array<Settings, count_of<Side>> sides;
  for (const Step& load : scenario.preload.loads()) {
    visit_edits(load.loaded ? steps::between(load.side, {}, *load.loaded) : std::vector{load});
    apply_edit(sides[index_of(load.side)], load);
  }
  const bool loads =
      std::ranges::any_of(scenario.lines, [](const Line& line) { return line.step.loaded != nullptr; });
  for (const Line& line : scenario.lines) {
    Settings& settings = sides[index_of(line.step.side)];
    if (line.step.loaded) {
      visit_edits(edits_for_load(line.step.side, settings, *line.step.loaded));
    } else {
      visit(line);
    }
    if (loads) apply_edit(settings, line.step);
  }
}

}  // namespace sandcheck
