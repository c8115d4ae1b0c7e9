#include "sim/generate/covering.hpp"

#include <fmt/format.h>

#include "sim/generate/walk.hpp"

namespace sandcheck::sim {

std::vector<Labelled> Coverer::labels_of(const Player& player) const {
  std::vector<Labelled> labels;
  labels.reserve(player.letters());
  for (Letter letter = 0; letter < player.letters(); ++letter)
    labels.push_back(criteria_->label(player.step(letter)));
  return labels;
}

bool Coverer::claim(Criterion criterion, std::optional<Item> item) {
  return item && written_[index_of(criterion)].insert(*item).second;
}

void Coverer::survey(const Script& script, bool with_pairs) {
  Player player = script.player(false);
  const std::vector<Labelled> labels = labels_of(player);
  Walk(player, script.start()).run([&](Walk::Edge& edge) {
    const Labelled& step = labels[edge.letter];
    criteria_->reach(Criterion::transitions, Criteria::transition(edge.from.standpoint, step, edge.then));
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
  Player player = script.player(true);
  const std::vector<Labelled> labels = labels_of(player);
  Walk walk(player, script.start());
  // A refused step changes nothing, so those of one state share a scenario.
  std::vector<Step> refused;
  walk.run([&](const Walk::Edge& edge) {
    const auto item = Criteria::transition(edge.from.standpoint, labels[edge.letter], edge.then);
    if (item && claim(Criterion::transitions, item)) {
      const Step step = player.step(edge.letter, script.actor());
      if (edge.then.outcome == Outcome::refused) {
        refused.push_back(step);
      } else {
        suite.push_back(script.test(criteria_->describe(Criterion::transitions, *item),
                                    walk.steps_to(edge.origin, script.actor()), {step}));
      }
    }
    if (edge.letter + 1 == labels.size() && !refused.empty()) {
      suite.push_back(
          script.test(fmt::format("When {}: what is refused", situation_text(edge.from.standpoint)),
                      walk.steps_to(edge.origin, script.actor()), std::exchange(refused, {})));
    }
    return true;
  });
}

void Coverer::cover_pairs(Script& script, std::vector<Scenario>& suite) {
  Player player = script.player(true);
  Walk walk(player, script.start());
  walk.run([&](Walk::Edge& edge) {
    if (const auto item = Criteria::pair(edge.memory, edge.then); item && claim(Criterion::pairs, item)) {
      suite.push_back(script.test(criteria_->describe(Criterion::pairs, *item),
                                  walk.steps_to(edge.origin, script.actor()),
                                  {player.step(edge.letter, script.actor())}));
    }
    edge.memory = Criteria::memory_after(edge.memory, edge.then);
    return true;
  });
}

void Coverer::cover_verdicts(Script& script, std::vector<Scenario>& suite) {
  if (criteria_->all_covered(Criterion::verdicts)) return;
  Player player = script.player(true);
  const std::vector<Labelled> labels = labels_of(player);
  Walk walk(player, script.start());
  walk.run([&](const Walk::Edge& edge) {
    const auto item = Criteria::verdict(labels[edge.letter], edge.then);
    if (item && !criteria_->is_covered(Criterion::verdicts, *item)) {
      std::vector<Step> steps = walk.steps_to(edge.origin, script.actor());
      steps.push_back(player.step(edge.letter, script.actor()));
      criteria_->measure(
          suite.emplace_back(script.scenario(criteria_->describe(Criterion::verdicts, *item), steps)));
    }
    return true;
  });
}

}  // namespace sandcheck::sim
