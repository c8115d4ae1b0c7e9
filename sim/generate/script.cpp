#include "sim/generate/script.hpp"

#include <algorithm>
#include <utility>

#include "sim/explore/simulate.hpp"
#include "sim/explore/walk.hpp"
#include "sim/generate/identify.hpp"

namespace sandcheck::sim {

Script::Script(const Universe& universe, StepFilter allowed, bool prompt_blocks_managed)
    : bound_(universe),
      allowed_(std::move(allowed)),
      prompt_blocks_managed_(prompt_blocks_managed),
      stepper_(bound_.model()) {
  refuse_too_many_views(bound_.least_views());
  const std::size_t started = bound_.initial().sessions.size();
  const std::vector<std::string> names = bound_.session_names(started + 2);
  actor_ = names[started];
  if (universe.sessions > 1) watcher_ = names.back();
}

bool Script::allows(const Step& step, const model::Session& session) const {
  const bool is_prompting = is_in(session, model::Phase::prompting);
  const bool is_in_the_way = prompt_blocks_managed_ && step.side == Side::managed && is_prompting;
  return allows(step) && !is_in_the_way;
}

bool Script::allows(const Scenario& scenario) const {
  if (!std::ranges::all_of(scenario.lines, allowed_, &Line::step)) return false;
  if (!prompt_blocks_managed_) return true;
  model::Simulator simulator = simulator_before(scenario);
  for (const Line& line : scenario.lines) {
    for (const auto& [name, session] : simulator.world().sessions) {
      if (!allows(line.step, session)) return false;
    }
    simulator.step(line.step);
  }
  return true;
}

std::vector<Step> Script::alphabet(bool only_allowed) const {
  std::vector<Step> alphabet = bound_.alphabet();
  if (only_allowed) std::erase_if(alphabet, std::not_fn(allowed_));
  return alphabet;
}

Scenario Script::scenario(std::string title, const std::vector<Step>& steps) const {
  Scenario scenario = universe().setup;
  scenario.title = std::move(title);
  scenario.location = {};
  for (Line& line : scenario.lines) line.number = 0;
  scenario.append(steps);
  return scenario;
}

View Script::after(View from, const std::vector<Step>& steps) {
  for (const Step& step : steps) from = view_after(stepper_.take(from, stepper_.letter_for(step)));
  return from;
}

/// A leak shows best in a session that is sandboxed, where it can be so without touching the project.
std::vector<Step> Script::watcher_start(const Step& tested) {
  const std::vector plain{steps::start(watcher_)};
  const std::vector confined{steps::start(watcher_), steps::in(watcher_, Verb::sandbox_on)};
  const View started = after(start(), plain);
  const View switched = after(start(), confined);
  const bool helps = names_session(tested.verb) && !sandboxed(started.shared, started.session) &&
                     sandboxed(switched.shared, switched.session) && switched.shared == started.shared;
  return helps ? confined : plain;
}

std::vector<Step> Script::watcher_check(const View& watcher) {
  std::vector check{steps::in(watcher_, Verb::status)};
  if (const auto probe = telling_probe(stepper_, watcher, universe().probes, allowed_)) {
    check.push_back(steps::operate(watcher_, *probe));
  }
  return check;
}

Scenario Script::test(std::string title, const std::vector<Step>& lead_up, const std::vector<Step>& tested) {
  std::vector<Step> all = watcher_.empty() ? std::vector<Step>() : watcher_start(tested.front());
  View watcher = after(start(), all);
  const auto add = [&](const std::vector<Step>& more) { all.insert(all.end(), more.begin(), more.end()); };
  add(lead_up);
  add(tested);
  const View before = after(start(), lead_up);
  const View result = after(before, tested);

  const Verb verb = tested.back().verb;
  if (names_session(verb) || default_of(result.shared) != default_of(before.shared))
    add({steps::show_default()});
  const bool counts = verb == Verb::operate || verb == Verb::end || launches(verb);
  if (const Step history = steps::in(actor_, Verb::history); counts && allows(history)) add({history});
  if (!watcher_.empty()) {
    watcher.shared = result.shared;
    add(watcher_check(watcher));
  }
  for (const Letter letter :
       identifying_steps(stepper_, result, before.session, universe().probes, allowed_)) {
    all.push_back(stepper_.step(letter, actor_));
  }
  return scenario(std::move(title), all);
}

}  // namespace sandcheck::sim
