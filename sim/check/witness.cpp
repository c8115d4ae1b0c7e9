#include "sim/check/witness.hpp"

#include <fmt/format.h>

#include "model/faults/faults.hpp"
#include "model/policy/partition.hpp"
#include "scenarios/language/print.hpp"
#include "sim/check/claims.hpp"
#include "sim/explore/bound_universe.hpp"
#include "sim/explore/side_by_side.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::sim {
namespace {

Scenario scenario_of(const Universe& universe, const NamedTrace& trace, std::string title) {
  Scenario scenario = universe.setup;
  scenario.title = std::move(title);
  scenario.append(trace.steps);
  return scenario;
}

/// Most breaches are plain from the last step's answer. These need a look afterwards.
std::vector<Step> steps_showing(Property property, const Scenario& scenario, const std::string& session,
                                std::optional<Fault> fault) {
  const Step status = steps::in(session, Verb::status);
  switch (property) {
    case Property::session_steps_save_nothing:
    case Property::session_command_leaves_default: return {steps::show_default()};
    case Property::managed_only_tightens: return {steps::managed(Verb::clear), scenario.lines.back().step};
    case Property::bypass_ban_holds: return {status, steps::in(session, Verb::prompt)};
    case Property::new_session_inherits:
    case Property::restart_takes_saved_policy:
    case Property::choice_survives_restart:
    case Property::opt_out_ends_on_restart:
    case Property::run_once_is_once:
    case Property::sessions_are_isolated:
    case Property::new_conversation_ends_opt_out:
    case Property::no_process_outlives_confinement: return {status};
    case Property::status_tells_truth:
      return {status, steps::operate(session, {Action::write, "/srv/other.txt"})};
    case Property::provisional_lifts:
      if (fault) return {};
      return {steps::managed(Verb::resolved), status};
    case Property::can_always_recover: break;
    case Property::running_session_keeps_policy:

    case Property::no_escape_without_approval:
    case Property::fails_closed:
    case Property::added_path_stays_confined:
    case Property::managed_floor_holds:
    case Property::deny_wins: return {};
  }
  std::vector attempt{steps::in(session, Verb::restart), steps::in(session, Verb::sandbox_on), status};
  if (!has_host(simulator_after(scenario, fault).world().shared, HostState::ok)) {
    attempt.insert(attempt.begin(), steps::host(HostState::ok));
  }
  return attempt;
}

/// The universe's own steps and, in case its probes are blind to its edits, probes that are not.
std::vector<Step> telling_alphabet(const Universe& universe) {
  const BoundUniverse bound(universe);
  std::vector<Step> alphabet = bound.alphabet();
  std::array<Settings, count_of<Side>> edited;
  for (const Step& step : universe.varied) {
    if (step.verb == Verb::remove) edited[index_of(step.side)].add(step.list, step.text);
    if (step.verb == Verb::add || step.verb == Verb::load) apply_edit(edited[index_of(step.side)], step);
  }
  const model::Partition partition({edited.begin(), edited.end()});
  for (const model::OperationClass& group : partition.classes(bound.model().site().places)) {
    for (const Operation& probe : probes_of(group)) {
      if (!facts_of(probe.caller).confined_by) alphabet.push_back(steps::operate({}, probe));
    }
  }
  return alphabet;
}

void set_apart(Scenario& scenario, const Universe& universe, const std::string& session, Fault fault) {
  if (predict(scenario, fault) != predict(scenario)) return;
  const model::Simulator faulty = simulator_after(scenario, fault);
  const model::Simulator real = simulator_after(scenario);
  run_side_by_side({&faulty, &real}, {session, telling_alphabet(universe)},
                   [&](const Disagreement& disagreement) {
                     scenario.append(disagreement.steps());
                     return false;
                   });
}

std::string under(std::optional<Fault> fault) {
  return fault ? fmt::format(" (with --fault {})", word(*fault)) : "";
}

}  // namespace

Witness witness_of(Property property, const Universe& universe, const NamedTrace& trace,
                   std::optional<Fault> fault) {
  Scenario scenario =
      scenario_of(universe, trace, fmt::format("Counterexample to {}{}", word(property), under(fault)));
  scenario.append(steps_showing(property, scenario, trace.session, fault));
  if (fault && model::property_broken_by(*fault) == property)
    set_apart(scenario, universe, trace.session, *fault);
  return tell(std::move(scenario), universe.setup.lines.size(),
              fmt::format("Session {} breaks the claim: {}", trace.session, model::claim_of(property)),
              fault);
}

Witness witness_of(const Claim& claim, const Universe& universe, const NamedTrace& trace,
                   std::optional<Fault> fault) {
  const bool is_example = claim.quantifier == Quantifier::sometimes;
  const bool is_true = is_example || claim.quantifier == Quantifier::never;
  Scenario scenario = scenario_of(
      universe, trace,
      fmt::format("{} {}{}", is_example ? "Example of" : "Counterexample to", claim.name, under(fault)));
  scenario.append(steps_showing(claim.condition, trace.session));
  if (scenario.lines.empty()) scenario.lines.push_back({steps::in(trace.session, Verb::status)});
  return tell(
      std::move(scenario), universe.setup.lines.size(),
      fmt::format("For session {}, `{}` is now {}.", trace.session, to_text(claim.condition), is_true),
      fault);
}

}  // namespace sandcheck::sim
