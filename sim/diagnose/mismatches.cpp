#include "sim/diagnose/mismatches.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "scenarios/language/print.hpp"
#include "sim/diagnose/diagnosis.hpp"
#include "sim/diagnose/shrink.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::sim {
namespace {

/// The later failures of a scenario are worth a look only so far.
constexpr std::size_t most_failures_in_scenario = 50;
constexpr std::size_t most_examples_tried = 2;

struct ReplayedScenario {
  const Scenario* scenario;
  const ScenarioResult* result;
};

/// A step that failed. One that follows another may be a mere consequence of it.
struct FailedStep : ReplayedScenario {
  std::size_t index = 0;
  bool is_first = false;
  Diagnosis diagnosis;

  [[nodiscard]] Answer observed() const { return *result->steps[index].observed; }

  [[nodiscard]] Scenario lead_up() const {
    Scenario cut = *scenario;
    cut.lines.resize(index + 1);
    return cut;
  }

  /// The best example of a cause is the gravest, then the surest, then the shortest.
  [[nodiscard]] auto rank() const { return std::tuple(-diagnosis.gravity, !is_first, index); }
};

std::vector<ReplayedScenario> paired(std::span<const Scenario> scenarios, const RunResult& run) {
  std::unordered_map<std::string, const Scenario*> by_id;
  for (const Scenario& scenario : scenarios) by_id.emplace(id_of(scenario), &scenario);
  std::vector<ReplayedScenario> pairs;
  pairs.reserve(run.scenarios.size());
  for (const ScenarioResult& result : run.scenarios) pairs.push_back({by_id.at(result.id), &result});
  return pairs;
}

bool model_agrees(const Scenario& scenario, const ScenarioResult& result) {
  return std::ranges::equal(result.steps, predict(scenario),
                            [](const StepResult& step, const Answer& answer) {
                              return !step.observed || step.unspecified || step.observed == answer;
                            });
}

/// The values of options that fit the run at least as well, best first. Any other could explain a step only
/// by chance.
std::vector<OptionValue> suspect_options(const std::vector<ReplayedScenario>& run) {
  const auto agreeing = [&](std::optional<OptionValue> changed) {
    return std::ranges::count_if(run, [&](const ReplayedScenario& one) {
      return model_agrees(changed ? with_value(*one.scenario, *changed) : *one.scenario, *one.result);
    });
  };
  const std::ptrdiff_t as_it_is = agreeing(std::nullopt);
  std::map<OptionValue, std::ptrdiff_t> fit;
  std::vector<OptionValue> suspects;
  std::set<OptionValue> others;
  for (const ReplayedScenario& one : run)
    std::ranges::copy(other_values(one.scenario->header), std::inserter(others, others.end()));
  for (const OptionValue option : others) {
    fit[option] = agreeing(option);
    if (fit[option] >= as_it_is) suspects.push_back(option);
  }
  std::ranges::stable_sort(suspects, std::greater(), [&](OptionValue option) { return fit[option]; });
  return suspects;
}

std::vector<std::vector<FailedStep>> failures_by_cause(const std::vector<ReplayedScenario>& run,
                                                       std::span<const OptionValue> suspects) {
  std::map<std::string, std::vector<FailedStep>> by_cause;
  for (const ReplayedScenario& one : run) {
    const std::vector<StepResult>& steps = one.result->steps;
    std::size_t failures = 0;
    for (std::size_t i = 0; i < steps.size() && failures < most_failures_in_scenario; ++i) {
      if (steps[i].label != Label::fail || !steps[i].observed) continue;
      FailedStep failed{one, i, failures++ == 0};
      failed.diagnosis = diagnose(failed.lead_up(), failed.observed(), suspects);
      by_cause[failed.diagnosis.cause].push_back(std::move(failed));
    }
  }
  std::vector<std::vector<FailedStep>> groups;
  for (auto& [cause, group] : by_cause) {
    std::ranges::stable_sort(group, {}, &FailedStep::rank);
    groups.push_back(std::move(group));
  }
  std::ranges::stable_sort(groups, {}, [](const auto& group) { return group.front().rank(); });
  return groups;
}

Mismatch as_it_ran(const FailedStep& failed, std::string_view caveat = {}) {
  Mismatch mismatch{failed.diagnosis.cause + std::string(caveat), to_text(failed.lead_up()), *failed.result,
                    failed.diagnosis.behaves_as};
  mismatch.result.steps.resize(failed.index + 1);
  return mismatch;
}

/// Shrinks failures on the backend. The model turns down, for free, each candidate that could not show the
/// same.
class RealShrinker {
 public:
  RealShrinker(const Replayer& replay, std::span<const OptionValue> suspects, std::size_t budget)
      : replay_(&replay), suspects_(suspects), left_(budget) {}

  /// None if these failures only ever follow from others. It takes no more than its share of the replays
  /// left.
  std::optional<Mismatch> example_of(const std::vector<FailedStep>& group, std::size_t groups_left) {
    if (group.front().diagnosis.predicted == group.front().observed()) return as_it_ran(group.front());
    share_ = std::min(left_, ((2 * left_) / (groups_left + 1)) + 1);
    for (const FailedStep& failed : std::span(group).first(std::min(group.size(), most_examples_tried))) {
      if (auto least = shrunk(failed)) return least;
    }
    const auto first = std::ranges::find_if(group, &FailedStep::is_first);
    if (first == group.end()) return std::nullopt;
    if (auto least = shrunk(*first)) return least;
    return as_it_ran(*first,
                     share_ == 0 ? " (not shrunk: no replays were left)" : " (it did not happen again)");
  }

 private:
  /// None unless the step fails again, with no failure before it.
  std::optional<Mismatch> shrunk(const FailedStep& failed) {
    const Answer observed = failed.observed();
    const auto diagnosis_in = [&](const Scenario& candidate) {
      const bool ends_alike = candidate.lines.back().step == failed.scenario->lines[failed.index].step;
      return ends_alike ? diagnose(candidate, observed, suspects_) : Diagnosis{};
    };
    const auto shows = [&](const Scenario& candidate) {
      const Diagnosis diagnosis = diagnosis_in(candidate);
      return !diagnosis.cause.empty() && diagnosis.predicted == failed.diagnosis.predicted &&
             diagnosis.gravity >= failed.diagnosis.gravity && fails_only_at_end(candidate, observed);
    };
    // Most often the backend needs no step that the model does not, and one replay saves dozens.
    const Scenario guess = shrink(
        failed.lead_up(), [&](const Scenario& less) { return diagnosis_in(less) == failed.diagnosis; });
    const bool guessed_right = shows(guess);
    if (!guessed_right && !failed.is_first) return std::nullopt;
    Scenario least = shrink(guessed_right ? guess : failed.lead_up(), shows);
    if (!shows(least)) return std::nullopt;

    const Diagnosis diagnosis = diagnosis_in(least);
    ScenarioResult result = results_.at(id_of(least));
    least.title = result.title = diagnosis.cause;
    return Mismatch{diagnosis.cause, to_text(least), std::move(result), diagnosis.behaves_as};
  }

  bool fails_only_at_end(const Scenario& candidate, const Answer& observed) {
    const std::string id = id_of(candidate);
    if (!results_.contains(id)) {
      std::optional<ScenarioResult> result = share_ > 0 ? (*replay_)(candidate) : std::nullopt;
      share_ = result ? share_ - 1 : 0;
      if (!result) return false;
      --left_;
      results_.emplace(id, std::move(*result));
    }
    const std::vector<StepResult>& steps = results_.at(id).steps;
    const auto failed = std::ranges::find(steps, Label::fail, &StepResult::label);
    return steps.end() - failed == 1 && failed->observed == observed;
  }

  const Replayer* replay_;
  std::span<const OptionValue> suspects_;
  std::map<std::string, ScenarioResult> results_;
  std::size_t left_;
  std::size_t share_ = 0;
};

}  // namespace

std::vector<Mismatch> find_mismatches(std::span<const Scenario> scenarios, const RunResult& run,
                                      const Replayer& replay, std::size_t budget, const Progress& progress) {
  if (totals_of(run).fail == 0) return {};
  const std::vector<ReplayedScenario> pairs = paired(scenarios, run);
  const std::vector<OptionValue> suspects = suspect_options(pairs);
  const std::vector<std::vector<FailedStep>> groups = failures_by_cause(pairs, suspects);
  RealShrinker shrinker(replay, suspects, budget);
  std::vector<Mismatch> mismatches;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (progress) progress("shrinking", i, groups.size());
    std::optional<Mismatch> example = shrinker.example_of(groups[i], groups.size() - i);
    if (!example) continue;
    // Shrinking may show that two causes are one.
    const auto known = std::ranges::find(mismatches, example->cause, &Mismatch::cause);
    Mismatch& mismatch = known == mismatches.end() ? mismatches.emplace_back(std::move(*example)) : *known;
    std::set ids(mismatch.scenario_ids.begin(), mismatch.scenario_ids.end());
    for (const FailedStep& failed : groups[i]) ids.insert(failed.result->id);
    mismatch.scenario_ids.assign(ids.begin(), ids.end());
  }
  return mismatches;
}

}  // namespace sandcheck::sim
