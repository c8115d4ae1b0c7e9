#include "sim/mismatches.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "scenarios/print.hpp"
#include "sim/shrink.hpp"
#include "sim/simulate.hpp"
#include "sim/symptom.hpp"

namespace sandcheck::sim {
namespace {

/// A step that failed. One that follows another may be a mere consequence of it.
struct FailedStep {
  const Scenario* scenario;
  const ScenarioResult* result;
  std::size_t index;
  bool is_first;
  Symptom symptom;

  [[nodiscard]] const Answer& observed() const { return *result->steps[index].observed; }

  [[nodiscard]] Scenario lead_up() const {
    Scenario cut = *scenario;
    cut.lines.resize(index + 1);
    return cut;
  }

  /// The best example of a cause is the gravest, then the surest, then the shortest.
  [[nodiscard]] auto rank() const { return std::tuple(-static_cast<int>(symptom.gravity), !is_first, index); }
};

/// Later failures of a scenario are worth a look only so far.
constexpr std::size_t most_failures_in_scenario = 50;
constexpr std::size_t most_examples_tried = 3;

std::vector<std::vector<FailedStep>> failures_by_cause(std::span<const Scenario> scenarios, const RunResult& run) {
  std::unordered_map<std::string, const Scenario*> by_id;
  for (const Scenario& scenario : scenarios) by_id.emplace(id_of(scenario), &scenario);
  std::map<std::string, std::vector<FailedStep>> by_cause;
  for (const ScenarioResult& result : run.scenarios) {
    std::size_t failures = 0;
    for (std::size_t i = 0; i < result.steps.size() && failures < most_failures_in_scenario; ++i) {
      if (result.steps[i].label != Label::fail || !result.steps[i].observed) continue;
      FailedStep failed{by_id.at(result.id), &result, i, failures++ == 0};
      failed.symptom = symptom_of(failed.lead_up(), failed.observed());
      by_cause[failed.symptom.cause].push_back(std::move(failed));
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

/// Shrinks failures on the backend. The model turns down, for free, each candidate that could not show the same.
class RealShrinker {
 public:
  explicit RealShrinker(const Replayer& replay) : replay_(&replay) {}

  void allow(std::size_t replays) { allowed_ = used_ + replays; }
  [[nodiscard]] std::size_t used() const { return used_; }
  /// Whether a candidate has gone untried since `allow`.
  [[nodiscard]] bool is_spent() const { return interrupted_ || used_ >= allowed_; }

  /// None if the step does not fail again with no failure before it.
  std::optional<Mismatch> least_example(const FailedStep& failed) {
    const auto could_show = [&](const Scenario& candidate) {
      return candidate.lines.back().step == failed.scenario->lines[failed.index].step &&
             symptom_of(candidate, failed.observed()) == failed.symptom;
    };
    const auto shows = [&](const Scenario& candidate) {
      return could_show(candidate) && fails_only_at_end(candidate, failed.observed());
    };
    // Most often nothing matters that the model does not need, and then one replay settles it.
    Scenario least = shrink(failed.lead_up(), could_show);
    if (!shows(least)) {
      if (!failed.is_first) return std::nullopt;
      least = shrink(failed.lead_up(), shows);
      if (!shows(least)) return std::nullopt;
    }
    least.title = failed.symptom.cause;
    ScenarioResult result = *results_.at(id_of(least));
    result.title = least.title;
    return Mismatch{.scenario = to_text(least), .result = std::move(result)};
  }

 private:
  bool fails_only_at_end(const Scenario& candidate, const Answer& observed) {
    const std::string id = id_of(candidate);
    if (!results_.contains(id)) {
      if (is_spent()) return false;
      ++used_;
      results_[id] = (*replay_)(candidate);
    }
    const std::optional<ScenarioResult>& result = results_[id];
    interrupted_ |= !result;
    if (!result) return false;
    const auto failed = std::ranges::find(result->steps, Label::fail, &StepResult::label);
    return failed + 1 == result->steps.end() && failed->observed == observed;
  }

  const Replayer* replay_;
  std::map<std::string, std::optional<ScenarioResult>> results_;
  std::size_t used_ = 0;
  std::size_t allowed_ = 0;
  bool interrupted_ = false;
};

Mismatch as_it_ran(const FailedStep& failed) {
  Mismatch mismatch{.scenario = to_text(failed.lead_up()), .result = *failed.result};
  mismatch.result.steps.resize(failed.index + 1);
  return mismatch;
}

/// None if these failures only ever follow from others.
std::optional<Mismatch> example_of(const std::vector<FailedStep>& group, RealShrinker& shrinker, std::string& caveat) {
  if (group.front().symptom.model_agrees) return as_it_ran(group.front());
  for (const FailedStep& failed : std::span(group).first(std::min(group.size(), most_examples_tried))) {
    if (auto least = shrinker.least_example(failed)) return least;
  }
  const auto first = std::ranges::find_if(group, &FailedStep::is_first);
  if (first == group.end()) return std::nullopt;
  if (auto least = shrinker.least_example(*first)) return least;
  caveat = shrinker.is_spent() ? " (not shrunk: no replays were left)" : " (not shrunk: it did not happen again)";
  return as_it_ran(*first);
}

}  // namespace

std::vector<Mismatch> find_mismatches(std::span<const Scenario> scenarios, const RunResult& run,
                                      const Replayer& replay, std::size_t budget, const Progress& progress) {
  if (totals_of(run).fail == 0) return {};
  const std::vector<std::vector<FailedStep>> groups = failures_by_cause(scenarios, run);
  RealShrinker shrinker(replay);
  std::vector<Mismatch> mismatches;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    // Each later cause keeps one replay, which is most often all that it needs.
    const std::size_t left = budget - shrinker.used();
    shrinker.allow(left - std::min(groups.size() - i - 1, left - std::min<std::size_t>(left, 1)));
    std::string caveat;
    if (auto mismatch = example_of(groups[i], shrinker, caveat)) {
      const Symptom& symptom = groups[i].front().symptom;
      mismatch->cause = symptom.cause + caveat;
      mismatch->behaves_as = symptom.behaves_as;
      std::set<std::string> ids;
      for (const FailedStep& failed : groups[i]) ids.insert(failed.result->id);
      mismatch->scenario_ids.assign(ids.begin(), ids.end());
      mismatches.push_back(std::move(*mismatch));
    }
    if (progress) progress("shrink", i + 1, groups.size());
  }
  return mismatches;
}

}  // namespace sandcheck::sim
