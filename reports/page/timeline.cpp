#include "reports/page/timeline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sandcheck::reports {
namespace {

constexpr std::size_t most_timeline_steps = 200;

std::size_t lane_for(Timeline& timeline, const std::string& session) {
  const std::string name = session.empty() ? "Settings and host" : "Session " + session;
  if (std::ranges::find(timeline.lanes, name) == timeline.lanes.end()) timeline.lanes.push_back(name);
  return std::ranges::find(timeline.lanes, name) - timeline.lanes.begin();
}

}  // namespace

Timeline timeline_of(const Witness& witness, Label ending) {
  Timeline timeline{.outcome_headings = {"Outcome"}, .remark_heading = "What changed"};
  timeline.omitted = witness.story.size() - std::min(witness.story.size(), most_timeline_steps);
  std::size_t number = 0;
  for (const StoryStep& step : std::span(witness.story).subspan(timeline.omitted)) {
    timeline.steps.push_back({.number = step.is_setup ? "given" : std::to_string(++number),
                              .lane = lane_for(timeline, step.session),
                              .text = step.text,
                              .outcomes = {step.outcome},
                              .remark = fmt::to_string(fmt::join(step.changes, "; "))});
  }
  if (!timeline.steps.empty()) timeline.steps.back().label = ending;
  return timeline;
}

Timeline timeline_of(const ScenarioResult& scenario) {
  Timeline timeline{.outcome_headings = {"Expected", "Observed"}};
  const std::size_t shown = std::min(scenario.steps.size(), most_timeline_steps);
  timeline.omitted = scenario.steps.size() - shown;
  const auto failure = static_cast<std::size_t>(
      std::ranges::find(scenario.steps, scenario.label, &StepResult::label) - scenario.steps.begin());
  const std::size_t first = std::min(failure - std::min(failure, shown / 2), timeline.omitted);
  for (std::size_t i = first; i < first + shown; ++i) {
    const StepResult& step = scenario.steps[i];
    timeline.steps.push_back(
        {.number = std::to_string(i + 1),
         .lane = lane_for(timeline, step.session),
         .text = step.text,
         .outcomes = {to_text(step.expected), step.observed ? to_text(*step.observed) : ""},
         .label = step.label,
         .remark = i > first && scenario.steps[i - 1].reason == step.reason ? "" : step.reason,
         .evidence = step.evidence ? summary_of(*step.evidence) : std::vector<Fact>()});
  }
  return timeline;
}

}  // namespace sandcheck::reports
