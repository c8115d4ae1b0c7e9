#include "scenarios/results/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace sandcheck {
namespace {

/// Pairs each name with a scenario of the baseline, or with null. Ids outlive a new title, and titles outlive
/// an edit to the steps.
std::vector<const ScenarioResult*> counterparts(std::span<const ScenarioName> names,
                                                const RunResult& baseline, std::vector<bool>& taken) {
  std::vector<const ScenarioResult*> earlier(names.size());
  const auto pair_by = [&](auto key_of) {
    std::multimap<std::string, std::size_t> unpaired;
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (!taken[i]) unpaired.emplace(key_of(baseline.scenarios[i]), i);
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      const std::string key = key_of(names[i]);
      const auto match = unpaired.lower_bound(key);
      if (earlier[i] != nullptr || key.empty() || match == unpaired.end() || match->first != key) continue;
      earlier[i] = &baseline.scenarios[match->second];
      taken[match->second] = true;
      unpaired.erase(match);
    }
  };
  pair_by([](const auto& scenario) { return scenario.id + '\n' + scenario.title; });
  pair_by([](const auto& scenario) { return scenario.id; });
  pair_by([](const auto& scenario) { return scenario.title; });
  return earlier;
}

/// The steps with a label. A step is known by its text and by how often that text has come before.
auto steps_labelled(const ScenarioResult& scenario, Label label) {
  std::map<std::string_view, std::size_t> seen;
  std::vector<std::tuple<std::string_view, std::size_t, std::string>> found;
  for (const StepResult& step : scenario.steps) {
    const std::size_t repeat = seen[step.text]++;
    if (step.label != label) continue;
    const bool differed = label == Label::fail && step.observed;
    found.emplace_back(step.text, repeat,
                       differed ? to_text(step.expected) + ' ' + to_text(*step.observed) : std::string());
  }
  std::ranges::sort(found);
  return found;
}

bool is_known(const ScenarioResult& now, const ScenarioResult& before, Label label) {
  return worse(before.label, label) == before.label &&
         std::ranges::includes(steps_labelled(before, label), steps_labelled(now, label));
}

bool loses_a_pass(const ScenarioResult& now, const ScenarioResult& before) {
  const auto unsupported = steps_labelled(now, Label::unsupported);
  if (before.label == Label::pass) return !unsupported.empty();
  return std::ranges::any_of(steps_labelled(before, Label::pass),
                             [&](const auto& step) { return std::ranges::binary_search(unsupported, step); });
}

Change change_of(const ScenarioResult& now, const ScenarioResult* before) {
  if (before == nullptr) return now.label == Label::fail ? Change::new_mismatch : Change::none;
  if (now.label == Label::pass) return before->label == Label::fail ? Change::mended : Change::none;
  if (now.label == Label::fail && !is_known(now, *before, Label::fail)) return Change::new_mismatch;
  if (loses_a_pass(now, *before)) return Change::now_unsupported;
  if (now.label == Label::fail) return Change::known_mismatch;
  const bool accepted = now.label == Label::unsupported && is_known(now, *before, Label::unsupported);
  return accepted ? Change::known_unsupported : Change::none;
}

std::vector<std::string> subject_warnings(const Subject& now, const Subject& before) {
  std::vector<std::string> warnings;
  const auto check = [&](std::string_view what, std::string Subject::* field) {
    if (now.*field == before.*field || (before.*field).empty()) return;
    warnings.push_back(
        fmt::format("the baseline was made on another {}: `{}`, not `{}`", what, before.*field, now.*field));
  };
  check("backend", &Subject::backend);
  check("version of the backend", &Subject::version);
  check("OS", &Subject::os);
  return warnings;
}

}  // namespace

std::size_t Comparison::count(Change change) const { return std::ranges::count(changes, change); }

Comparison compare(const RunResult& run, const RunResult& baseline, std::span<const ScenarioName> elsewhere) {
  std::vector<ScenarioName> names;
  names.reserve(run.scenarios.size() + elsewhere.size());
  for (const ScenarioResult& scenario : run.scenarios) names.push_back({scenario.id, scenario.title});
  names.insert(names.end(), elsewhere.begin(), elsewhere.end());
  std::vector<bool> taken(baseline.scenarios.size());
  const auto earlier = counterparts(names, baseline, taken);

  Comparison comparison{.warnings = subject_warnings(run.subject, baseline.subject)};
  for (std::size_t i = 0; i < run.scenarios.size(); ++i) {
    comparison.changes.push_back(change_of(run.scenarios[i], earlier[i]));
  }
  // An interrupted run has not lost the scenarios that it never reached.
  for (std::size_t i = 0; i < taken.size() && !run.interrupted; ++i) {
    const ScenarioResult& before = baseline.scenarios[i];
    if (!taken[i] && before.label == Label::pass) comparison.vanished.push_back(before.title);
  }
  return comparison;
}

Exit exit_of(RunResult run, const Comparison& comparison, bool allow_unsupported) {
  if (!comparison.vanished.empty() || comparison.count(Change::now_unsupported) > 0) return Exit::broken;
  bool gaps_are_known = true;
  for (std::size_t i = 0; i < run.scenarios.size(); ++i) {
    ScenarioResult& scenario = run.scenarios[i];
    if (comparison.changes[i] == Change::known_mismatch) {
      for (StepResult& step : scenario.steps) {
        if (step.label == Label::fail) step.label = Label::pass;
      }
      scenario.label = worst_label(scenario.steps);
    } else if (comparison.changes[i] != Change::known_unsupported) {
      gaps_are_known &= std::ranges::none_of(scenario.steps, is_unstaged);
    }
  }
  return exit_of(run, allow_unsupported || gaps_are_known);
}

}  // namespace sandcheck
