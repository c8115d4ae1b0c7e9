#include "sim/questions/diff.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <range/v3/view/set_algorithm.hpp>
#include <set>

#include "scenarios/language/print.hpp"
#include "sim/explore/parallel.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/questions/diff_searches.hpp"

namespace sandcheck::sim {
namespace {

/// How much an answer lets through, where that can be said.
std::optional<int> openness(const Step& step, Outcome outcome) {
  using enum Outcome;
  const bool is_bookkeeping =
      step.verb == Verb::retry || step.verb == Verb::re_enable || step.verb == Verb::sandbox_on;
  if (is_bookkeeping) return std::nullopt;
  if (outcome == unspecified) return 1;
  const bool lets_through = outcome == allow || outcome == unsandboxed || outcome == opted_out ||
                            outcome == off || outcome == open || outcome == ok;
  if (lets_through) return 2;
  return outcome == sandboxed ? 1 : 0;
}

Direction direction_of(const Step& step, const std::array<Outcome, 2>& answers) {
  const auto left = openness(step, answers[0]);
  const auto right = openness(step, answers[1]);
  // Closing one half of the network on Linux trades a denial for `unspecified`. What really opens shows
  // elsewhere.
  const bool blurs_denial =
      std::ranges::is_permutation(answers, std::array{Outcome::deny, Outcome::unspecified});
  if (left == right || blurs_denial) return Direction::other;
  return left < right ? Direction::wider : Direction::narrower;
}

/// Disagreements with the same text are one way to differ.
std::string way_of(const Disagreement& found, bool designs_differ) {
  std::string way(word(found.step->verb));
  if (designs_differ && found.cause != nullptr) way += word(found.cause->verb);
  const bool both_confined = found.sides[0].verdict && found.sides[1].verdict;
  for (const model::Reaction& side : found.sides) {
    way += fmt::format("/{}", word(side.outcome));
    if (!both_confined || !side.verdict) continue;
    const model::Rule rule = side.verdict->rule;
    const bool names_entry = is_entry(rule) || rule == model::Rule::grant_in_denial ||
                             rule == model::Rule::host_blocked || rule == model::Rule::host_not_allowed;
    way += fmt::format("/{}/{}", word(rule), names_entry && !designs_differ ? side.verdict->subject : "");
  }
  const Caller caller = found.step->operation.caller;
  return both_confined || (caller != Caller::mcp && caller != Caller::lsp) ? way
                                                                           : way + std::string(word(caller));
}

struct Lead {
  const DiffSearch* search;
  std::vector<Step> steps;
  std::optional<Step> cause;
};

struct Searched {
  SideBySideSearch search;
  std::map<std::string, Lead> leads;
};

Searched run_search(const DiffSearch& search) {
  const model::Simulator left = simulator_after(search.setups[0]);
  const model::Simulator right = simulator_after(search.setups[1]);
  Searched searched;
  searched.search = run_side_by_side({&left, &right}, search.plan, [&](const Disagreement& found) {
    std::string way = way_of(found, !search.plan.past_observations);
    if (!searched.leads.contains(way)) {
      const bool has_cause = found.cause != nullptr && !search.plan.past_observations;
      searched.leads.emplace(std::move(way), Lead{&search, found.steps(),
                                                  has_cause ? std::optional(*found.cause) : std::nullopt});
    }
    return true;
  });
  return searched;
}

std::string option_behind(const Scenario& left, const Scenario& right) {
  const Options wanted = options_of(right.header);
  for (const Option option : every<Option>) {
    if (predict(with_value(left, wanted[option])).back() == predict(right).back())
      return std::string(word(option));
  }
  return {};
}

Difference difference_of(const Lead& lead, const std::array<std::string, 2>& names) {
  Difference difference{.steps = lead.steps.size() + lead.search->setups[0].lines.size()};
  std::array<Scenario, 2> scenarios = lead.search->setups;
  const Step& last = lead.steps.back();
  for (std::size_t side = 0; side < scenarios.size(); ++side) {
    scenarios[side].append(std::span(lead.steps).first(lead.steps.size() - 1));
    model::Simulator simulator = simulator_after(scenarios[side]);
    const model::Reply reply = simulator.step(last);
    difference.answers[side] = reply.answer.outcome;
    if (!is_observation(last.verb)) difference.reasons[side] = because(reply);
    scenarios[side].lines.push_back({last});
  }
  difference.direction = direction_of(last, difference.answers);
  difference.option = option_behind(scenarios[0], scenarios[1]);
  difference.summary =
      fmt::format("{}`{}` answers {} in {} and {} in {}",
                  lead.cause ? fmt::format("after `{}`, ", to_text(*lead.cause)) : "", to_text(last),
                  word(difference.answers[0]), names[0], word(difference.answers[1]), names[1]);
  for (std::size_t side = 0; side < scenarios.size(); ++side) {
    scenarios[side].title = fmt::format("What {} does", names[side]);
    difference.witnesses[side] =
        tell(scenarios[side], lead.search->setups[side].lines.size(), difference.summary);
  }
  Scenario bare = with_outcomes(scenarios[0]);
  bare.title = fmt::format("Passes for {} and fails for {}", names[0], names[1]);
  bare.lines.back().expected = Answer{difference.answers[0]};
  bare.preload = {};
  difference.scenario = to_text(bare);
  return difference;
}

std::string unmodelled_changes(const std::array<DiffSide, 2>& sides) {
  std::set<std::string> keys;
  for (const auto& [key, value] :
       ranges::views::set_symmetric_difference(sides[0].unmodelled, sides[1].unmodelled))
    keys.insert(key);
  return keys.empty()
             ? ""
             : fmt::format("the sides differ in `{}`, which is not modelled", fmt::join(keys, "`, `"));
}

/// No scenario of the model can show what a rejected file opens, so that is only a reason to doubt.
std::string widening_as_read(std::array<DiffSide, 2> sides, unsigned jobs) {
  if (!sides[1].as_read || !sides[1].universes.empty()) return {};
  for (DiffSide& side : sides) {
    side.overrides.preload = std::exchange(side.as_read, std::nullopt).value_or(side.overrides.preload);
  }
  const DiffResult as_read = diff(sides, jobs);
  const auto wider = std::ranges::find(as_read.differences, Direction::wider, &Difference::direction);
  if (wider == as_read.differences.end()) return as_read.shortfall;
  return fmt::format("Copilot CLI rejects something in {}, and as it reads the files, {}", sides[1].name,
                     wider->summary);
}

}  // namespace

DiffResult diff(const std::array<DiffSide, 2>& sides, unsigned jobs) {
  const DiffSearches searches = diff_searches(sides);
  std::vector<Searched> searched(searches.all.size());
  for_each_index(searched.size(), jobs,
                 [&](std::size_t index) { searched[index] = run_search(searches.all[index]); });

  DiffResult result{{sides[0].name, sides[1].name}, searches.scope};
  result.shortfall = unmodelled_changes(sides);
  if (result.complete()) result.shortfall = widening_as_read(sides, jobs);
  const auto length = [](const Lead& lead) {
    return lead.steps.size() + lead.search->setups[0].lines.size();
  };
  std::map<std::string, const Lead*> shortest;
  for (const Searched& one : searched) {
    result.states += one.search.states;
    if (!one.search.complete)
      result.shortfall = "the search was too large to finish; cut entries that nest, or `vary` lines";
    for (const auto& [way, lead] : one.leads) {
      const Lead*& best = shortest[way];
      if (best == nullptr || length(lead) < length(*best)) best = &lead;
    }
  }
  for (const auto& [way, lead] : shortest) result.differences.push_back(difference_of(*lead, result.names));
  std::ranges::stable_sort(result.differences, {}, &Difference::steps);
  // One option shows in many ways, which say nothing new.
  std::set<std::pair<std::string, Direction>> shown;
  std::erase_if(result.differences, [&](const Difference& difference) {
    return !difference.option.empty() && !shown.emplace(difference.option, difference.direction).second;
  });
  return result;
}

Exit exit_of(const DiffResult& result, std::optional<Direction> only) {
  const auto fails = [&](const Difference& difference) { return counts(difference, only); };
  if (std::ranges::any_of(result.differences, fails)) return Exit::broken;
  return result.complete() ? Exit::held : Exit::no_verdict;
}

}  // namespace sandcheck::sim
