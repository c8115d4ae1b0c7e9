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
  if (left == right) return Direction::other;
  return left < right ? Direction::wider : Direction::narrower;
}

/// Whether the answers can differ with nothing more let through. A user who may leave the sandbox gains
/// nothing from one more prompt. A saved default means nothing under a requirement.
bool is_beside_the_point(Verb verb, const std::array<View, 2>& sides) {
  if (verb == Verb::show_default)
    return std::ranges::any_of(sides, [](const View& at) { return required(at.shared, at.session); });
  const auto is_free = [](const View& at) {
    return is_live(at.session) && may_bypass(at.shared, at.session);
  };
  return (verb == Verb::prompt || answers_prompt(verb)) && std::ranges::all_of(sides, is_free);
}

/// Disagreements with the same text are one way to differ.
std::string way_of(const Disagreement& found, bool designs_differ) {
  std::string way(word(found.step->verb));
  if (!designs_differ &&
      is_beside_the_point(found.step->verb, {view_after(found.sides[0]), view_after(found.sides[1])})) {
    way += "/aside";
  }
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

Searched run_search(const DiffSearch& search, std::size_t most_states) {
  const model::Simulator left = simulator_after(search.setups[0]);
  const model::Simulator right = simulator_after(search.setups[1]);
  Searched searched;
  SideBySide plan = search.plan;
  plan.most_states = std::min(plan.most_states, most_states);
  searched.search = run_side_by_side({&left, &right}, plan, [&](const Disagreement& found) {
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

/// Two designs that already differ drift apart in ever more states, which show nothing new.
Searched run_search(const DiffSearch& search) {
  constexpr std::size_t enough = 30'000;
  if (!search.plan.past_observations) {
    Searched brief = run_search(search, enough);
    if (brief.search.complete || !brief.leads.empty()) return brief;
  }
  return run_search(search, search.plan.most_states);
}

std::string option_behind(const Scenario& left, const Scenario& right) {
  const Options wanted = options_of(right.header);
  for (const Option option : every<Option>) {
    if (predict(with_value(left, wanted[option])).back() == predict(right).back())
      return std::string(word(option));
  }
  // No option is enough alone, so name one that it takes.
  for (const Option option : every<Option>) {
    if (predict(with_value(right, options_of(left.header)[option])).back() != predict(right).back())
      return std::string(word(option));
  }
  return {};
}

Difference difference_of(const Lead& lead, const std::array<std::string, 2>& names) {
  Difference difference{.steps = lead.steps.size() + lead.search->setups[0].lines.size()};
  std::array<Scenario, 2> scenarios = lead.search->setups;
  const Step& last = lead.steps.back();
  std::array<model::Simulator, 2> simulators;
  std::array<View, 2> views;
  for (std::size_t side = 0; side < scenarios.size(); ++side) {
    scenarios[side].append(std::span(lead.steps).first(lead.steps.size() - 1));
    simulators[side] = simulator_after(scenarios[side]);
    const model::Reply reply = simulators[side].step(last);
    views[side] = view_of(simulators[side], lead.search->plan.session);
    difference.answers[side] = reply.answer.outcome;
    if (!is_observation(last.verb)) difference.reasons[side] = because(reply);
    scenarios[side].lines.push_back({last});
  }
  const bool is_aside = lead.search->plan.past_observations && is_beside_the_point(last.verb, views);
  difference.direction = is_aside ? Direction::other : direction_of(last, difference.answers);
  if (options_of(scenarios[0].header) != options_of(scenarios[1].header))
    difference.option = option_behind(scenarios[0], scenarios[1]);
  if (last == steps::by(last.session, lead.search->plan.alphabet.back()))
    difference.likewise = lead.search->likewise;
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

/// Between two designs one difference can hide another, so this looks for where one option alone matters.
std::optional<Difference> hidden_difference(Option option, const DiffSearches& searches,
                                            const std::array<std::string, 2>& names,
                                            std::size_t most_states) {
  std::optional<Lead> best;
  for (const DiffSearch& search : searches.all) {
    const auto& [left, right] = search.setups;
    const OptionValue value = options_of(left.header)[option];
    if (options_of(right.header).has(value)) continue;
    const model::Simulator without = simulator_after(with_value(right, value));
    const model::Simulator with = simulator_after(right);
    SideBySide plan = search.plan;
    plan.most_states = most_states;
    run_side_by_side({&without, &with}, plan, [&](const Disagreement& found) {
      std::array<Scenario, 2> both = search.setups;
      const std::vector<Step> steps = found.steps();
      if (best && best->steps.size() <= steps.size()) return false;
      for (Scenario& side : both) side.append(steps);
      const std::vector ours = predict(both[0]);
      const std::vector theirs = predict(both[1]);
      if (std::ranges::mismatch(ours, theirs).in1 != ours.end() - 1) return true;
      best = Lead{&search, steps};
      return false;
    });
  }
  if (!best) return std::nullopt;
  Difference difference = difference_of(*best, names);
  difference.option = word(option);
  return difference;
}

void add_hidden_differences(DiffResult& result, const DiffSearches& searches, unsigned jobs) {
  std::array<std::optional<Difference>, count_of<Option>> found;
  for_each_index(found.size(), jobs, [&](std::size_t index) {
    const Option option = every<Option>[index];
    if (std::ranges::count(result.differences, word(option), &Difference::option) > 0) return;
    for (const std::size_t most_states : {100, 1'000}) {
      if (!found[index]) found[index] = hidden_difference(option, searches, result.names, most_states);
    }
  });
  for (std::optional<Difference>& one : found) {
    if (one) result.differences.push_back(std::move(*one));
  }
}

std::string unmodelled_changes(const std::array<DiffSide, 2>& sides) {
  std::set<std::string> keys;
  for (const auto& [key, value] :
       ranges::views::set_symmetric_difference(sides[0].unmodelled, sides[1].unmodelled))
    keys.insert(key);
  return keys.empty()
             ? ""
             : fmt::format("the sides differ in `{}`, which is not modelled; review it, and pass --allow KEY",
                           fmt::join(keys, "`, `"));
}

}  // namespace

DiffResult diff(const std::array<DiffSide, 2>& sides, unsigned jobs) {
  for (const DiffSide& side : sides) {
    if (!side.misread.empty()) return {{sides[0].name, sides[1].name}, "nothing", 0, side.misread};
  }
  const DiffSearches searches =
      sides[0].universes.empty() ? settings_searches(sides, jobs) : universe_searches(sides);
  std::vector<Searched> searched(searches.all.size());
  for_each_index(searched.size(), jobs,
                 [&](std::size_t index) { searched[index] = run_search(searches.all[index]); });

  DiffResult result{{sides[0].name, sides[1].name}, searches.scope};
  result.shortfall = unmodelled_changes(sides);

  const auto length = [](const Lead& lead) {
    return lead.steps.size() + lead.search->setups[0].lines.size();
  };
  std::map<std::string, const Lead*> shortest;
  for (const Searched& one : searched) {
    result.states += one.search.states;
    if (!one.search.complete) {
      result.shortfall = one.leads.empty()
                             ? "the search was too large to finish; cut entries that nest, or `vary` lines"
                             : "the search stopped early where the sides were already known to differ";
    }
    for (const auto& [way, lead] : one.leads) {
      const Lead*& best = shortest[way];
      if (best == nullptr || length(lead) < length(*best)) best = &lead;
    }
  }
  for (const auto& [way, lead] : shortest) result.differences.push_back(difference_of(*lead, result.names));
  if (!result.differences.empty()) add_hidden_differences(result, searches, jobs);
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
