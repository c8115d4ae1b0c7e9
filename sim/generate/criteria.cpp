#include "sim/generate/criteria.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "scenarios/language/print.hpp"

namespace sandcheck::sim {
namespace {

using model::Reaction;
using model::Situation;

constexpr std::uint8_t no_row = 0xff;

struct Combination {
  std::uint16_t kind;
  Situation before;
  Situation after;
  Outcome outcome;
  std::uint8_t row;
  bool provisional;  ///< a launch while managed policy is undetermined
  bool repeats;      ///< a managed step that changes no setting
};

struct VerdictItem {
  std::uint32_t probe = 0;
  Outcome outcome = Outcome::deny;
  model::Rule rule = model::Rule::no_grant;
  std::uint16_t unused = 0;
};

/// A row with what it answered and left. Two of them make a pair.
struct Passage {
  std::uint8_t row = 0;
  Outcome outcome = Outcome::ok;
  bool on = false;
  bool taken = true;
};

std::string spelt(const Passage& passage) {
  const model::TransitionRow& row = model::transition_table()[passage.row];
  return fmt::format("{} when {} => {}", name_of(row.trigger), word(row.from), word(passage.outcome));
}

std::string kind_of(const Step& step) {
  if (step.verb == Verb::operate) {
    const Operation& operation = step.operation;
    const std::string via =
        operation.caller == Caller::shell ? "" : fmt::format(" via {}", word(operation.caller));
    return std::string(word(operation.action)) + via;
  }
  const bool steers = facts_of(step.verb).part == Part::one_switch &&
                      facts_of(step.key).bears != SwitchFacts::Bears::on_operations;
  const bool edits_policy = edits_switch_or_list(step.verb) && !steers;
  return edits_policy ? fmt::format("a {} edit", word(step.side)) : to_text(step);
}

}  // namespace

std::uint32_t Criteria::Names::number(const std::string& name) {
  const auto [place, is_new] = numbers_.try_emplace(name, static_cast<std::uint32_t>(names_.size()));
  if (is_new) names_.push_back(name);
  return place->second;
}

Labelled Criteria::label(const Step& step) {
  Step unnamed = step;
  unnamed.session.clear();
  const std::string text = to_text(unnamed);
  return {&step, static_cast<std::uint16_t>(kinds_.number(by_kind_ ? kind_of(unnamed) : text)),
          step.verb == Verb::operate ? probes_.number(text) : 0};
}

std::optional<Item> Criteria::transition(const View& from, const Labelled& step, const Reaction& then) {
  const Verb verb = step.step->verb;
  const bool repeats = !names_session(verb) && then.shared == from.shared;
  if (is_observation(verb) || (repeats && !then.row)) return std::nullopt;
  return std::bit_cast<Item>(Combination{
      step.kind, situation_of(from), situation_of(view_after(then)), then.outcome, then.row.value_or(no_row),
      then.row && launches(verb) && is_undetermined(from.shared), repeats});
}

std::optional<Item> Criteria::verdict(const Labelled& step, const Reaction& then) {
  if (!then.verdict) return std::nullopt;
  return std::bit_cast<Item>(VerdictItem{step.probe, then.outcome, then.verdict->rule});
}

std::uint32_t Criteria::memory_after(std::uint32_t memory, const Reaction& then) {
  return then.row
             ? std::bit_cast<std::uint32_t>(Passage{*then.row, then.outcome, is_switched_on(then.session)})
             : memory;
}

std::optional<Item> Criteria::pair(std::uint32_t memory, const Reaction& then) {
  if (memory == 0 || !then.row) return std::nullopt;
  return std::bit_cast<Item>(std::array{memory, memory_after(memory, then)});
}

void Criteria::cover(const View& from, const Labelled& step, const Reaction& then, std::uint32_t& memory) {
  const auto mark = [&](Criterion criterion, std::optional<Item> item) {
    auto& items = reachable_[index_of(criterion)];
    if (const auto found = item ? items.find(*item) : items.end(); found != items.end()) found->second = true;
  };
  mark(Criterion::transitions, transition(from, step, then));
  mark(Criterion::pairs, pair(memory, then));
  mark(Criterion::rows, then.row);
  mark(Criterion::verdicts, verdict(step, then));
  memory = memory_after(memory, then);
}

void Criteria::measure(const Scenario& scenario) {
  model::Simulator simulator = simulator_before(scenario);
  std::map<std::string, std::uint32_t> memories;
  for (const Line& line : scenario.lines) {
    const Step& step = line.step;
    if (is_observation(step.verb) && step.verb != Verb::status) continue;
    model::World before = simulator.world();
    const model::Reply reply = simulator.step(step);
    const model::World& after = simulator.world();
    const Labelled labelled = label(step);
    if (names_session(step.verb)) {
      cover({before.shared, before.session(step.session)}, labelled,
            {after.shared, after.session(step.session), reply.answer.outcome, {}, reply.row, reply.verdict},
            memories[step.session]);
      continue;
    }
    before.sessions.try_emplace("");  // a session that is yet to start stands by too
    for (const auto& [name, session] : before.sessions) {
      Reaction heard = simulator.model().hear(after.shared, session, model::notice_of(step));
      heard.outcome = Outcome::ok;
      cover({before.shared, session}, labelled, heard, memories[name]);
    }
  }
  for (std::size_t row = 0; row < row_uses_.size(); ++row) row_uses_[row] += simulator.row_uses()[row];
}

bool Criteria::all_covered(Criterion criterion) const {
  return std::ranges::all_of(reachable_[index_of(criterion)], [](const auto& item) { return item.second; });
}

void Criteria::forget_measures() {
  for (auto& items : reachable_) {
    for (auto& [item, covered] : items) covered = false;
  }
  std::ranges::fill(row_uses_, 0);
}

std::string Criteria::describe_transition(Item item) const {
  const auto one = std::bit_cast<Combination>(item);
  const std::string before = to_text(one.before);
  const std::string after = to_text(one.after);
  return fmt::format(
      "When {}: {}{}{}{}{}", before, kinds_[one.kind], one.repeats ? ", again" : "",
      one.provisional ? " while policy is undetermined" : "",
      one.outcome == Outcome::ok ? "" : fmt::format(" answers {}", word(one.outcome)),
      after == before ? "" : fmt::format("{} leaves it {}", one.outcome == Outcome::ok ? "" : " and", after));
}

std::string Criteria::describe(Criterion criterion, Item item) const {
  if (criterion == Criterion::transitions) return describe_transition(item);
  if (criterion == Criterion::rows) return to_text(model::transition_table()[item]);
  if (criterion == Criterion::pairs) {
    const auto [first, second] = std::bit_cast<std::array<Passage, 2>>(item);
    return fmt::format("After {}, switched {}: {}", spelt(first), on_off(first.on), spelt(second));
  }
  const auto one = std::bit_cast<VerdictItem>(item);
  return fmt::format("{} answers {} by the rule {}", probes_[one.probe], word(one.outcome), word(one.rule));
}

std::vector<std::string> Criteria::unreachable(Criterion criterion) const {
  std::vector<std::string> lacking;
  for (Item row = 0; criterion == Criterion::rows && row < model::transition_table().size(); ++row) {
    if (!is_reachable(criterion, row)) lacking.push_back(describe(criterion, row));
  }
  if (criterion != Criterion::verdicts) return lacking;
  std::set<model::Rule> deciding;
  for (const auto& [item, covered] : reachable_[index_of(criterion)])
    deciding.insert(std::bit_cast<VerdictItem>(item).rule);
  for (const model::Rule rule : every<model::Rule>) {
    if (!deciding.contains(rule)) lacking.push_back(fmt::format("any verdict by the rule {}", word(rule)));
  }
  return lacking;
}

Coverage Criteria::coverage(Criterion criterion) const {
  const auto& items = reachable_[index_of(criterion)];
  Coverage coverage{.criterion = std::string(word(criterion)),
                    .reachable = items.size(),
                    .unreachable = unreachable(criterion)};
  for (const auto& [item, covered] : items) {
    if (!covered) coverage.uncovered.push_back(describe(criterion, item));
  }
  std::ranges::sort(coverage.uncovered);
  coverage.covered = coverage.reachable - coverage.uncovered.size();
  return coverage;
}

}  // namespace sandcheck::sim
