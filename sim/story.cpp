#include "sim/story.hpp"

#include <fmt/format.h>

#include <utility>

#include "model/simulator.hpp"
#include "scenarios/print.hpp"
#include "sim/simulate.hpp"

namespace sandcheck::sim {
namespace {

using model::Session;
using model::Shared;

/// The status that the session has under the real rules, told apart from the phase where they differ.
std::string phase_phrase(const Shared& shared, const Session& session) {
  if (session.phase != model::Phase::running) return std::string(word(session.phase));
  return sandboxed(shared, session) ? "running sandboxed" : "running unsandboxed";
}

void note_settings(std::vector<std::string>& changes, Side side, const Settings& before,
                   const Settings& after) {
  for (const Step& edit : steps::between(side, before, after)) {
    const std::string_view name =
        edit.verb == Verb::set_switch || edit.verb == Verb::unset_switch ? word(edit.key) : word(edit.list);
    std::string change = "is unset";
    if (edit.verb == Verb::set_switch) change = fmt::format("is {}", on_off(edit.on));
    if (edit.verb == Verb::add) change = "gains " + edit.text;
    if (edit.verb == Verb::remove) change = "loses " + edit.text;
    if (edit.verb == Verb::empty_list) change = "is empty";
    changes.push_back(fmt::format("{}: {} {}", word(side), name, change));
  }
}

void note_shared(std::vector<std::string>& changes, const Shared& before, const Shared& after) {
  if (before.default_on != after.default_on) {
    changes.push_back(fmt::format("project: the default is {}", on_off(after.default_on)));
  }
  if (before.saved != after.saved) note_settings(changes, Side::project, *before.saved, *after.saved);
  if (before.managed != after.managed) note_settings(changes, Side::managed, *before.managed, *after.managed);
  if (before.source != after.source)
    changes.push_back(fmt::format("managed: from the {}", word(after.source)));
  if (before.undetermined != after.undetermined) {
    changes.emplace_back(after.undetermined ? "managed: undetermined" : "managed: resolved");
  }
  if (before.host != after.host)
    changes.push_back(fmt::format("host: {} -> {}", word(before.host), word(after.host)));
}

void note_session(std::vector<std::string>& changes, const std::string& name, const model::World& before,
                  const model::World& after) {
  const Session was = before.session(name);
  const Session is = after.session(name);
  const auto note = [&](std::string_view change) { changes.push_back(fmt::format("{}: {}", name, change)); };
  const std::string old_phase = phase_phrase(before.shared, was);
  const std::string new_phase = phase_phrase(after.shared, is);
  if (old_phase != new_phase) note(fmt::format("{} -> {}", old_phase, new_phase));
  if (is.held == nullptr) return;
  if (was.chosen != is.chosen || (was.held != nullptr && was.on != is.on)) {
    note(fmt::format("its switch is {}, {}", on_off(is.on), is.chosen ? "by choice" : "as the default"));
  }
  if (was.held != nullptr && was.held != is.held) note("takes the saved policy");
  if (is_stale(before.shared, was) != is_stale(after.shared, is) && was.held == is.held) {
    note(is_stale(after.shared, is) ? "its policy is now stale" : "its policy is no longer stale");
  }
}

}  // namespace

std::vector<std::string> changes_between(const model::World& before, const model::World& after) {
  std::vector<std::string> changes;
  note_shared(changes, before.shared, after.shared);
  auto everyone = after.sessions;
  everyone.insert(before.sessions.begin(), before.sessions.end());
  for (const auto& [name, session] : everyone) note_session(changes, name, before, after);
  return changes;
}

Witness tell(Scenario scenario, std::size_t setup_steps, std::string moral, std::optional<Fault> fault) {
  scenario = with_outcomes(std::move(scenario), fault);
  Witness witness{.scenario = to_text(scenario), .moral = std::move(moral)};
  model::Simulator simulator = simulator_before(scenario, fault);
  for (const Line& line : scenario.lines) {
    const model::World before = simulator.world();
    const Answer answer = simulator.step(line.step).answer;
    witness.story.push_back({to_text(line.step), line.step.session, to_text(answer),
                             changes_between(before, simulator.world()), witness.story.size() < setup_steps});
  }
  return witness;
}

}  // namespace sandcheck::sim
