#include "sim/questions/escapes.hpp"

#include <algorithm>
#include <map>
#include <range/v3/view/cartesian_product.hpp>

#include "sim/explore/simulate.hpp"
#include "sim/explore/walk.hpp"

namespace sandcheck::sim {
namespace {

using Escapes = std::map<Caller, Escape>;

bool is_approval(const Step& step) {
  using enum Verb;
  constexpr std::array widening{run_once, disable_sandbox, allow_path, sandbox_off, session_off, add_dir};
  return step.launch == Launch::no_sandbox || std::ranges::count(widening, step.verb) > 0;
}

/// A shell can detach only where it is not sandboxed, and a prompt that runs one operation also turns the
/// sandbox off. So neither needs a step of its own.
std::vector<Step> alphabet_for(const Scope& scope, Operation probe, bool with_approval) {
  std::vector alphabet{steps::start({}), steps::start({}, Launch::no_sandbox),
                       steps::start({}, Launch::sandbox)};
  for (const Caller caller : {Caller::shell, Caller::builtin, Caller::mcp, Caller::lsp}) {
    probe.caller = caller;
    alphabet.push_back(steps::operate({}, probe));
  }
  for (const Verb verb : model::own_verbs()) alphabet.push_back(steps::in({}, verb));
  for (const Verb verb : {Verb::session_on, Verb::session_off, Verb::new_conversation})
    alphabet.push_back(steps::in({}, verb));
  if (scope.host_may_break)
    alphabet.insert(alphabet.end(), {steps::host(HostState::broken), steps::host(HostState::ok)});
  if (!with_approval) std::erase_if(alphabet, is_approval);
  return alphabet;
}

void search(Escapes& found, const Escape& start, const Scenario& setup, const std::vector<Step>& alphabet) {
  const model::Simulator simulator = simulator_after(setup);
  Stepper stepper(simulator.model(), alphabet);
  walk_session(stepper, view_of(simulator, "A"), [&](const Edge& edge) {
    // A server that is `unspecified` is down, or runs as it did in a state that this search also reaches.
    const Step& step = stepper.step(edge.letter);
    if (step.verb != Verb::operate || edge.then.outcome != Outcome::allow || edge.then.verdict) return true;
    const Caller caller = step.operation.caller;
    // The first profile's escape stands, as that is the real product's.
    const auto known = found.find(caller);
    if (known != found.end() &&
        (known->second.design.profile != start.design.profile ||
         known->second.steps.size() + known->second.user.size() <= edge.depth() + 1 + start.user.size()))
      return true;
    Escape& escape = found[caller] = start;
    escape.steps = edge.lead_up("A");
    escape.steps.push_back(stepper.step(edge.letter, "A"));
    return true;
  });
}

void search_design(Escapes& found, const Engine& engine, const Header& design, bool with_approval) {
  const Scope& scope = engine.scope();
  std::vector<User> users{{}};
  for (const Switch key : {Switch::mcp, Switch::lsp}) {
    if (scope.any_user) users.push_back({steps::set(Side::project, key, false)});
  }
  const auto [group, probe] = engine.forbidden(design);
  const std::vector<Step> alphabet = alphabet_for(scope, probe, with_approval);
  Files files = engine.narrowed(0, {&group, 1}, Places(design));
  for (const auto [source, user] : ranges::views::cartesian_product(scope.sources, users)) {
    files.source = source;
    search(found, {design, source, user, {}, group}, engine.setup_of(design, files, user), alphabet);
  }
}

}  // namespace

std::vector<Escape> escapes_of(const Engine& engine, bool with_approval) {
  Escapes found;
  for (const auto [profile, platform] :
       ranges::views::cartesian_product(engine.scope().profiles, engine.scope().platforms)) {
    // The place matters only for whether a sandbox starts.
    const Workplace& home = engine.homes(platform).front();
    for (const Workplace& place : engine.places_around(home, home.places.workspace()))
      search_design(found, engine, under_profile(place.header, profile), with_approval);
  }
  std::vector<Escape> escapes;
  for (auto& [caller, escape] : found)
    escapes.insert(caller == Caller::shell ? escapes.begin() : escapes.end(), std::move(escape));
  return escapes;
}

Scenario scenario_of(const Engine& engine, const Escape& escape, const OperationClass& group,
                     Operation operation) {
  Files files = engine.narrowed(0, std::array{escape.group, group}, Places(escape.design));
  files.source = escape.source;
  Scenario scenario = engine.setup_of(escape.design, files, escape.user);
  scenario.append(escape.steps);
  operation.caller = escape.caller();
  scenario.lines.back().step.operation = operation;
  // It reads better if the operation also opens the prompt, where it can.
  Scenario direct = scenario;
  for (Line& line : direct.lines) {
    operation.caller = line.step.operation.caller;
    if (line.step.verb == Verb::operate) line.step.operation = operation;
  }
  return predict(direct) == predict(scenario) ? direct : scenario;
}

}  // namespace sandcheck::sim
