#include "sim/generate/minimal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "sim/diagnose/shrink.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/explore/walk.hpp"

namespace sandcheck::sim {
namespace {

constexpr std::size_t most_steps = 15;

using RowSet = std::set<std::size_t>;

bool catches(const Scenario& scenario, Fault fault) { return predict(scenario, fault) != predict(scenario); }

void add_rows(RowSet& rows, const Scenario& scenario) {
  const model::Simulator simulator = simulator_after(scenario);
  for (std::size_t row = 0; row < simulator.row_uses().size(); ++row) {
    if (simulator.row_uses()[row] > 0) rows.insert(row);
  }
}

/// The steps to the nearest row that is not yet taken and, unless its answer shows it, a look at the result.
std::vector<Step> way_to_new_row(const Scenario& scenario, const Script& script, const RowSet& taken,
                                 std::size_t limit) {
  const model::Simulator simulator = simulator_after(scenario);
  simulator.model().set_recall(script.recall());
  Stepper stepper(simulator.model(), script.alphabet(true));
  std::vector<Step> way;
  walk_session(stepper, view_of(simulator, script.actor()), [&](Edge& edge) {
    const auto& [shared, session] = edge.from;
    if (!script.allows(stepper.step(edge.letter), session)) edge.then = {shared, session};
    const std::size_t length = scenario.lines.size() + edge.depth() + 1;
    if (length > limit) return false;
    const bool needs_a_look =
        edge.then.outcome == Outcome::ok || stepper.step(edge.letter).verb == Verb::disable_sandbox;
    if (!edge.then.row || taken.contains(*edge.then.row) || (needs_a_look && length == limit)) return true;
    way = edge.lead_up(script.actor());
    way.push_back(stepper.step(edge.letter, script.actor()));
    const bool closes_prompt =
        is_in(edge.from.session, model::Phase::prompting) && is_in(edge.then.session, model::Phase::running);
    if (needs_a_look) way.push_back(steps::in(script.actor(), closes_prompt ? Verb::prompt : Verb::status));
    return false;
  });
  return way;
}

bool extend(Scenario& scenario, const Script& script, RowSet& taken, std::size_t limit) {
  const std::vector<Step> way = way_to_new_row(scenario, script, taken, limit);
  Scenario longer = scenario;
  longer.append(way);
  if (way.empty() || !script.allows(longer)) return false;
  scenario = std::move(longer);
  add_rows(taken, scenario);
  return true;
}

void fill(Scenario& scenario, const Script& script, RowSet& taken) {
  while (extend(scenario, script, taken, most_steps)) {
  }
}

std::string title_for(const Scenario& scenario, RowSet& earlier, std::set<Fault>& caught) {
  std::vector<std::string_view> faults;
  for (const Fault fault : every<Fault>) {
    if (!caught.contains(fault) && catches(scenario, fault))
      faults.push_back(word(*caught.insert(fault).first));
  }
  std::set<std::string_view> phases;
  const RowSet before = earlier;
  add_rows(earlier, scenario);
  for (const std::size_t row : earlier) {
    if (!before.contains(row)) phases.insert(word(model::transition_table()[row].from));
  }
  if (faults.empty()) return fmt::format("Steps from {}", fmt::join(phases, ", "));
  return fmt::format("Against {}", fmt::join(faults, ", "));
}

using RuleAndOutcome = std::pair<model::Rule, Outcome>;

std::set<RuleAndOutcome> rulings_in(const Scenario& scenario) {
  model::Simulator simulator = simulator_before(scenario);
  std::set<RuleAndOutcome> rulings;
  for (const Line& line : scenario.lines) {
    const std::optional<model::Verdict> verdict = simulator.step(line.step).verdict;
    if (verdict && verdict->outcome != Outcome::unspecified) rulings.emplace(verdict->rule, verdict->outcome);
  }
  return rulings;
}

}  // namespace

void add_missing_rules(const Script& script, const std::vector<Scenario>& pool,
                       std::vector<Scenario>& suite) {
  std::set<RuleAndOutcome> seen;
  for (const Scenario& scenario : suite) seen.merge(rulings_in(scenario));
  for (const Scenario& scenario : pool) {
    for (const RuleAndOutcome& ruling : rulings_in(scenario)) {
      if (!seen.insert(ruling).second) continue;
      suite.push_back(shrink(scenario, [&](const Scenario& less) {
        return rulings_in(less).contains(ruling) && script.allows(less);
      }));
      suite.back().title = fmt::format("The rule {} says {}", word(ruling.first), word(ruling.second));
    }
  }
}

std::vector<Scenario> minimal_suite(const std::deque<Script>& scripts, const std::vector<Scenario>& pool) {
  std::vector<Scenario> suite;
  RowSet taken;
  for (const Fault fault : every<Fault>) {
    const auto kills = [&](const Scenario& scenario) {
      return catches(scenario, fault) && scripts.front().allows(scenario);
    };
    const auto killer = std::ranges::any_of(suite, kills) ? pool.end() : std::ranges::find_if(pool, kills);
    if (killer == pool.end()) continue;
    add_rows(taken, suite.emplace_back(shrink(*killer, kills)));
    fill(suite.back(), scripts.front(), taken);
  }
  for (const Script& script : scripts) {
    // The first way of a scenario may be as long as it must; only further ones have to fit.
    for (Scenario tour = script.scenario({}, {}); extend(tour, script, taken, SIZE_MAX);
         tour = script.scenario({}, {})) {
      fill(tour, script, taken);
      suite.push_back(std::move(tour));
    }
  }
  RowSet earlier;
  std::set<Fault> caught;
  for (Scenario& scenario : suite) scenario.title = title_for(scenario, earlier, caught);
  return suite;
}

}  // namespace sandcheck::sim
