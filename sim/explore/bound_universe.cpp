#include "sim/explore/bound_universe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "model/session/changes.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::sim {
namespace {

using model::Shared;

bool asks_mcp(const Condition& condition) {
  return condition.operation.caller == Caller::mcp || std::ranges::any_of(condition.operands, asks_mcp);
}

model::Recall recall_for(const Universe& universe) {
  const auto allows_path = [](const Line& line) { return line.step.verb == Verb::allow_path; };
  const auto overrides = [](const Step& step) {
    return step.verb == Verb::session_on || step.verb == Verb::session_off;
  };
  // Edits of lists alone never make a requirement, and without one the floor and what was loaded always
  // merge.
  const auto parts_them = [](const Step& step) {
    const Part part = facts_of(step.verb).part;
    return names_session(step.verb) ||
           (step.side == Side::managed && part != Part::one_entry && part != Part::whole_list);
  };
  model::Recall recall{
      .prompts = std::ranges::count(universe.optional_steps, Verb::allow_path, &Step::verb) > 0 ||
                 std::ranges::any_of(universe.setup.lines, allows_path),
      .servers = std::ranges::count(universe.probes, Caller::mcp, &Operation::caller) > 0 ||
                 std::ranges::any_of(universe.claims, asks_mcp, &Claim::condition),
      .overrides = std::ranges::any_of(universe.optional_steps, overrides) ||
                   std::ranges::any_of(universe.setup.lines, overrides, &Line::step)};
  recall.floor_apart = recall.servers || !universe.optional_steps.empty() || universe.setup.preload.managed ||
                       std::ranges::any_of(universe.varied, parts_them) ||
                       std::ranges::any_of(universe.setup.lines, parts_them, &Line::step);
  return recall;
}

model::Simulator after_setup(const Universe& universe, std::optional<Fault> fault) {
  const Scenario& setup = universe.setup;
  const auto can_disagree = [](const Line& line) { return line.expected || names_session(line.step.verb); };
  if (std::ranges::any_of(setup.lines, can_disagree)) {
    const RunResult run = simulate({&setup, 1});
    for (const StepResult& step : run.scenarios.front().steps) {
      if (step.label == Label::pass) continue;
      throw BadInput(
          {setup.location.file, step.line},
          fmt::format("this set-up step answers `{}`, not `{}`: {}",
                      to_text(step.observed.value_or(Answer())), to_text(step.expected), step.reason));
    }
  }
  model::Simulator simulator = simulator_before(setup, fault);
  simulator.model().set_recall(recall_for(universe));
  for (const Line& line : setup.lines) simulator.step(line.step);
  return simulator;
}

}  // namespace

Repertoire::Repertoire(model::Catalog& catalog, const Universe& universe) {
  steps_.push_back(steps::start({}));
  for (const Launch launch : universe.launches) steps_.push_back(steps::start({}, launch));
  for (const Operation& probe : universe.probes) steps_.push_back(steps::operate({}, probe));
  for (const Verb verb : model::own_verbs()) steps_.push_back(steps::in({}, verb));
  steps_.insert(steps_.end(), universe.optional_steps.begin(), universe.optional_steps.end());
  for (const Operation& probe : universe.probes) requests_.emplace_back(probe, catalog.site());
  for (const Step& step : steps_) commands_.push_back(model::command_for(step, catalog));
}

BoundUniverse::BoundUniverse(const Universe& universe, std::optional<Fault> fault)
    : universe_(&universe),
      simulator_(after_setup(universe, fault)),
      repertoire_(model().catalog(), universe) {}

std::vector<Step> BoundUniverse::steps_of(std::size_t variation, const Shared& shared) const {
  const Step& varied = universe_->varied[variation / 2];
  return variation % 2 == 0 ? std::vector{varied} : undoing(varied, shared, initial().shared);
}

std::vector<Step> BoundUniverse::alphabet() const {
  std::vector<Step> all = repertoire_.steps();
  for (const Step& varied : universe_->varied) {
    all.push_back(varied);
    const Shared done = model().change(initial().shared, varied).shared;
    for (Step& undo : undoing(varied, done, initial().shared)) all.push_back(std::move(undo));
  }
  return all;
}

double BoundUniverse::least_views() const {
  std::set<std::tuple<Side, std::size_t, std::string>> varied;
  double views = 1;
  for (const Step& step : universe_->varied) {
    const bool sets_switch = step.verb == Verb::set_switch;
    if (!sets_switch && step.verb != Verb::add && step.verb != Verb::remove) continue;
    const Shared changed = model().change(initial().shared, step).shared;
    const std::size_t setting = sets_switch ? index_of(step.key) : count_of<Switch> + index_of(step.list);
    if (changed == initial().shared || !varied.emplace(step.side, setting, step.text).second) continue;
    // A session may hold an edit of the saved policy or not, whether it is still saved or not.
    views *= save_same_policy(changed, initial().shared) ? 2 : 4;
  }
  return views;
}

std::vector<std::string> BoundUniverse::session_names(std::size_t count) const {
  std::vector<std::string> names;
  for (const auto& [name, session] : initial().sessions) names.push_back(name);
  for (std::size_t i = 0; names.size() < count; ++i) {
    std::string name = i < 26 ? std::string(1, static_cast<char>('A' + i)) : fmt::format("S{}", i);
    if (!initial().sessions.contains(name)) names.push_back(std::move(name));
  }
  return names;
}

}  // namespace sandcheck::sim
