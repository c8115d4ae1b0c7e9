#include "sim/generate/covering.hpp"

#include <fmt/format.h>

#include "sim/explore/walk.hpp"

namespace sandcheck::sim {

std::vector<Labelled> Coverer::labels_of(const Stepper& stepper) const {
  std::vector<Labelled> labels;
  labels.reserve(stepper.letters());
  for (Letter letter = 0; letter < stepper.letters(); ++letter)
    labels.push_back(criteria_->label(stepper.step(letter)));
  return labels;
}

bool Coverer::claim(Criterion criterion, std::optional<Item> item) {
  return item && written_[index_of(criterion)].insert(*item).second;
}

void Coverer::count_reachable(const Script& script, bool with_pairs) {
  Stepper stepper = script.stepper(false);
  const std::vector<Labelled> labels = labels_of(stepper);
  walk_session(stepper, script.start(), [&](Edge& edge) {
    const Labelled& step = labels[edge.letter];
    criteria_->reach(Criterion::transitions, Criteria::transition(edge.from, step, edge.then));
    criteria_->reach(Criterion::rows, edge.then.row);
    criteria_->reach(Criterion::verdicts, Criteria::verdict(step, edge.then));
    if (with_pairs) {
      criteria_->reach(Criterion::pairs, Criteria::pair(edge.memory, edge.then));
      edge.memory = Criteria::memory_after(edge.memory, edge.then);
    }
    return true;
  });
}

void Coverer::cover_transitions(Script& script, std::vector<Scenario>& suite) {
  Stepper stepper = script.stepper(true);
  const std::vector<Labelled> labels = labels_of(stepper);
  // A refused step changes nothing, so those of one state share a scenario.
  std::vector<Step> refused;
  walk_session(stepper, script.start(), [&](const Edge& edge) {
    const auto item = Criteria::transition(edge.from, labels[edge.letter], edge.then);
    if (item && claim(Criterion::transitions, item)) {
      const Step step = stepper.step(edge.letter, script.actor());
      if (edge.then.outcome == Outcome::refused) {
        refused.push_back(step);
      } else {
        suite.push_back(script.test(criteria_->describe(Criterion::transitions, *item),
                                    edge.lead_up(script.actor()), {step}));
      }
    }
    if (edge.letter + 1 == labels.size() && !refused.empty()) {
      suite.push_back(script.test(fmt::format("When {}: what is refused", to_text(situation_of(edge.from))),
                                  edge.lead_up(script.actor()), std::exchange(refused, {})));
    }
    return true;
  });
}

void Coverer::cover_pairs(Script& script, std::vector<Scenario>& suite) {
  Stepper stepper = script.stepper(true);
  walk_session(stepper, script.start(), [&](Edge& edge) {
    if (const auto item = Criteria::pair(edge.memory, edge.then); item && claim(Criterion::pairs, item)) {
      suite.push_back(script.test(criteria_->describe(Criterion::pairs, *item), edge.lead_up(script.actor()),
                                  {stepper.step(edge.letter, script.actor())}));
    }
    edge.memory = Criteria::memory_after(edge.memory, edge.then);
    return true;
  });
}

void Coverer::cover_verdicts(Script& script, std::vector<Scenario>& suite) {
  if (criteria_->all_covered(Criterion::verdicts)) return;
  Stepper stepper = script.stepper(true);
  const std::vector<Labelled> labels = labels_of(stepper);
  walk_session(stepper, script.start(), [&](const Edge& edge) {
    const auto item = Criteria::verdict(labels[edge.letter], edge.then);
    if (item && !criteria_->is_covered(Criterion::verdicts, *item)) {
      std::vector<Step> steps = edge.lead_up(script.actor());
      steps.push_back(stepper.step(edge.letter, script.actor()));
      criteria_->measure(
          suite.emplace_back(script.scenario(criteria_->describe(Criterion::verdicts, *item), steps)));
    }
    return true;
  });
}

}  // namespace sandcheck::sim
