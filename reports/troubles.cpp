#include "reports/troubles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace sandcheck::reports {
namespace {

/// Adds a trouble for each cause of mismatches, and returns the ids of the scenarios that those explain.
std::set<std::string_view> add_mismatches(std::vector<Trouble>& troubles, const RunResult& run,
                                          const sim::Findings& findings) {
  std::set<std::string_view> fresh;
  for (std::size_t i = 0; i < run.scenarios.size(); ++i) {
    if (findings.change(i) != sim::Change::known_mismatch) fresh.insert(run.scenarios[i].id);
  }
  std::set<std::string_view> explained;
  for (const Mismatch& mismatch : run.mismatches) {
    const auto& ids = mismatch.scenario_ids;
    const bool known = findings.comparison &&
                       std::ranges::none_of(ids, [&](const std::string& id) { return fresh.contains(id); });
    troubles.push_back({kind_of(Label::fail, known ? sim::Change::known_mismatch : sim::Change::none),
                        &mismatch.result, &mismatch, ids.size()});
    explained.insert(ids.begin(), ids.end());
  }
  return explained;
}

}  // namespace

std::string kind_of(Label label, sim::Change change) {
  return std::string(change == sim::Change::none ? word(label) : word(change));
}

std::vector<Trouble> troubles_of(const sim::Findings& findings) {
  if (!findings.run) return {};
  const RunResult& run = *findings.run;
  std::vector<Trouble> troubles;
  const std::set explained = add_mismatches(troubles, run, findings);
  std::map<std::pair<std::string, std::string>, std::size_t> by_reason;
  for (std::size_t i = 0; i < run.scenarios.size(); ++i) {
    const ScenarioResult& scenario = run.scenarios[i];
    if (scenario.label == Label::pass) continue;
    const sim::Change change = findings.change(i);
    const std::string kind = kind_of(scenario.label, change);
    if (scenario.label == Label::fail) {
      if (change == sim::Change::new_mismatch || !explained.contains(scenario.id))
        troubles.push_back({kind, &scenario});
    } else if (const std::vector steps = troubled_steps(scenario); !steps.empty()) {
      const auto [group, is_new] = by_reason.try_emplace({kind, steps.front()->reason}, troubles.size());
      if (is_new) troubles.push_back({kind, &scenario, nullptr, 0});
      ++troubles[group->second].count;
    }
  }
  std::ranges::stable_sort(troubles, std::greater(), [](const Trouble& trouble) {
    return std::pair(!trouble.kind.starts_with("known"), trouble.scenario->label);
  });
  return troubles;
}

std::string title_of(const Trouble& trouble) {
  return trouble.mismatch != nullptr ? trouble.mismatch->cause : trouble.scenario->title;
}

std::string remarks_on(const Trouble& trouble) {
  std::vector<std::string> remarks;
  if (trouble.mismatch != nullptr) {
    remarks.push_back("seen in " + counted(trouble.count, "scenario"));
    const std::string& option = trouble.mismatch->behaves_as;
    if (!option.empty()) remarks.push_back(fmt::format("behaves as `{}`", option));
  } else {
    const std::string place = to_text(trouble.scenario->location);
    remarks.push_back(place.empty() ? "id " + trouble.scenario->id : place);
    if (trouble.count > 1)
      remarks.push_back(counted(trouble.count - 1, "more scenario") + " for the same reason");
  }
  return fmt::to_string(fmt::join(remarks, "; "));
}

std::string trouble_with(const StepResult& step) {
  if (step.label == Label::pass) return {};
  if (!step.observed) return step.reason.empty() ? std::string(word(step.label)) : step.reason;
  const std::string outcomes =
      fmt::format("expected {}, observed {}", to_text(step.expected), to_text(*step.observed));
  if (step.reason.starts_with("expected ")) return step.reason;
  return step.reason.empty() ? outcomes : fmt::format("{}: {}", outcomes, step.reason);
}

std::string first_trouble(const ScenarioResult& scenario) {
  if (scenario.label == Label::pass) return {};
  const auto step = std::ranges::find(scenario.steps, scenario.label, &StepResult::label);
  return step == scenario.steps.end() ? std::string()
                                      : fmt::format("{}: {}", step->text, trouble_with(*step));
}

std::vector<const StepResult*> troubled_steps(const ScenarioResult& scenario) {
  // What follows a step that could not be staged or judged mostly repeats its reason.
  const std::size_t most = scenario.label == Label::fail ? 5 : 1;
  std::vector<const StepResult*> steps;
  for (const StepResult& step : scenario.steps) {
    const bool is_trouble = step.label > Label::unsupported || is_unstaged(step);
    if (is_trouble && step.label == scenario.label && steps.size() < most) steps.push_back(&step);
  }
  return steps;
}

}  // namespace sandcheck::reports
