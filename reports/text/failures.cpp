#include "reports/text/failures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace sandcheck::reports {
namespace {

/// Adds a failure for each cause of mismatches, and returns the ids of the scenarios that those explain.
std::set<std::string_view> add_mismatches(std::vector<Failure>& failures, const RunResult& run,
                                          const Findings& findings) {
  std::set<std::string_view> fresh;
  for (std::size_t i = 0; i < run.scenarios.size(); ++i) {
    if (findings.change(i) != Change::known_mismatch) fresh.insert(run.scenarios[i].id);
  }
  std::set<std::string_view> explained;
  for (const Mismatch& mismatch : run.mismatches) {
    const auto& ids = mismatch.scenario_ids;
    const bool known = findings.comparison &&
                       std::ranges::none_of(ids, [&](const std::string& id) { return fresh.contains(id); });
    failures.push_back({kind_of(Label::fail, known ? Change::known_mismatch : Change::none), &mismatch.result,
                        &mismatch, ids.size()});
    explained.insert(ids.begin(), ids.end());
  }
  return explained;
}

}  // namespace

std::string kind_of(Label label, Change change) {
  return std::string(change == Change::none ? word(label) : word(change));
}

std::vector<Failure> failures_of(const Findings& findings) {
  if (!findings.run) return {};
  const RunResult& run = *findings.run;
  std::vector<Failure> failures;
  const std::set explained = add_mismatches(failures, run, findings);
  std::map<std::pair<std::string, std::string>, std::size_t> by_reason;
  for (std::size_t i = 0; i < run.scenarios.size(); ++i) {
    const ScenarioResult& scenario = run.scenarios[i];
    if (scenario.label == Label::pass) continue;
    const Change change = findings.change(i);
    const std::string kind = kind_of(scenario.label, change);
    if (scenario.label == Label::fail) {
      if (change == Change::new_mismatch || !explained.contains(scenario.id))
        failures.push_back({kind, &scenario});
    } else if (const std::vector steps = failed_steps(scenario); !steps.empty()) {
      const auto [group, is_new] = by_reason.try_emplace({kind, steps.front()->reason}, failures.size());
      if (is_new) failures.push_back({kind, &scenario, nullptr, 0});
      ++failures[group->second].count;
    }
  }
  std::ranges::stable_sort(failures, std::greater(), [](const Failure& failure) {
    return std::pair(!failure.kind.starts_with("known"), gravity_of(failure.scenario->label));
  });
  return failures;
}

std::string title_of(const Failure& failure) {
  return failure.mismatch != nullptr ? failure.mismatch->cause : failure.scenario->title;
}

std::string remarks_on(const Failure& failure) {
  std::vector<std::string> remarks;
  if (failure.mismatch != nullptr) {
    remarks.push_back("seen in " + counted(failure.count, "scenario"));
    const std::string& option = failure.mismatch->behaves_as;
    if (!option.empty()) remarks.push_back(fmt::format("behaves as `{}`", option));
  } else {
    const std::string place = to_text(failure.scenario->location);
    remarks.push_back(place.empty() ? "id " + failure.scenario->id : place);
    if (failure.count > 1)
      remarks.push_back(counted(failure.count - 1, "more scenario") + " for the same reason");
  }
  return fmt::to_string(fmt::join(remarks, "; "));
}

std::string failure_of(const StepResult& step) {
  if (step.label == Label::pass) return {};
  if (!step.observed) return step.reason.empty() ? std::string(word(step.label)) : step.reason;
  const std::string outcomes =
      fmt::format("expected {}, observed {}", to_text(step.expected), to_text(*step.observed));
  if (step.reason.starts_with("expected ")) return step.reason;
  return step.reason.empty() ? outcomes : fmt::format("{}: {}", outcomes, step.reason);
}

std::string first_failure(const ScenarioResult& scenario) {
  if (scenario.label == Label::pass) return {};
  const auto step = std::ranges::find(scenario.steps, scenario.label, &StepResult::label);
  return step == scenario.steps.end() ? std::string() : fmt::format("{}: {}", step->text, failure_of(*step));
}

std::vector<const StepResult*> failed_steps(const ScenarioResult& scenario) {
  // What follows a step that could not be staged or judged mostly repeats its reason.
  const std::size_t most = scenario.label == Label::fail ? 5 : 1;
  std::vector<const StepResult*> steps;
  for (const StepResult& step : scenario.steps) {
    if ((went_wrong(step.label) || is_unstaged(step)) && step.label == scenario.label && steps.size() < most)
      steps.push_back(&step);
  }
  return steps;
}

}  // namespace sandcheck::reports
