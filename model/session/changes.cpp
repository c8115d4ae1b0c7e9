#include "model/session/changes.hpp"

#include <fmt/format.h>

namespace sandcheck::model {
namespace {

/// The status that the session has under the real rules, told apart from the phase where they differ.
std::string phase_phrase(const Shared& shared, const Session& session) {
  if (session.phase != Phase::running) return std::string(word(session.phase));
  return sandboxed(shared, session) ? "running sandboxed" : "running unsandboxed";
}

void note_settings(std::vector<std::string>& changes, Side side, const Settings& before,
                   const Settings& after) {
  for (const Step& edit : steps::between(side, before, after)) {
    if (facts_of(edit.verb).part == Part::syntax) {
      changes.push_back(fmt::format("{}: the file is {}", word(side), word(edit.verb)));
      continue;
    }
    const std::string_view name =
        facts_of(edit.verb).part == Part::one_switch ? word(edit.key) : word(edit.list);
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

template <class Note>
void note_memory(const Session& was, const Session& is, const Note& note) {
  if (was.memory->added != is.memory->added)
    note(is.memory->added != nullptr ? "gains a folder" : "loses its added folders");
  if ((was.memory->floor != is.memory->floor && is.memory->floor != nullptr) ||
      (was.memory->loaded != is.memory->loaded && is.memory->loaded != nullptr))
    note("holds on to the present managed settings");
  if (!was.memory->found_broken && is.memory->found_broken) note("finds the host broken, for good");
  if (was.phase == Phase::opted_out && is.phase == Phase::running && is.memory->opt_out_on_record)
    note("its opt-out lapses, but stays on record");
  if (was.memory->handed != Handed::bare && is.memory->handed == Handed::bare)
    note("loses the user's policy");
}

void note_session(std::vector<std::string>& changes, const std::string& name, const World& before,
                  const World& after) {
  const Session was = before.session(name);
  const Session is = after.session(name);
  const auto note = [&](std::string_view change) { changes.push_back(fmt::format("{}: {}", name, change)); };
  const std::string old_phase = phase_phrase(before.shared, was);
  const std::string new_phase = phase_phrase(after.shared, is);
  if (old_phase != new_phase) note(fmt::format("{} -> {}", old_phase, new_phase));
  if (was.memory->detached != is.memory->detached)
    note(is.memory->detached ? "has a detached shell" : "its detached shell is gone");
  if (is.held == nullptr) return;
  note_memory(was, is, note);
  if (was.chosen != is.chosen || (was.held != nullptr && was.on != is.on)) {
    note(fmt::format("its switch is {}, {}", on_off(is.on), is.chosen ? "by choice" : "as the default"));
  }
  if (was.held != nullptr && was.held != is.held) note("takes the saved policy");
  if (is_stale(before.shared, was) != is_stale(after.shared, is) && was.held == is.held) {
    note(is_stale(after.shared, is) ? "its policy is now stale" : "its policy is no longer stale");
  }
}

Step restore_entry(const Step& step, const Settings& now, const Settings& initial) {
  if (initial.contains(step.list, step.text)) return steps::add(step.side, step.list, step.text);
  const std::size_t others = now.entries(step.list).size() - (now.contains(step.list, step.text) ? 1 : 0);
  const bool began_empty = initial.is_set(step.list) && initial.entries(step.list).empty();
  return began_empty && others == 0 ? steps::empty(step.list)
                                    : steps::remove(step.side, step.list, step.text);
}

std::vector<Step> restore_list(List list, const Settings& now, const Settings& initial) {
  const auto entries = initial.entries(list);
  if (entries.empty()) return {initial.is_set(list) ? steps::empty(list) : steps::unset(list)};
  Settings restored = now;
  restored.assign(list, {entries.begin(), entries.end()});
  return steps::between(Side::managed, now, restored);
}

Step restore_determination(const Shared& initial) {
  return steps::managed(initial.undetermined ? Verb::undetermined : Verb::resolved);
}

}  // namespace

std::vector<std::string> changes_between(const World& before, const World& after) {
  std::vector<std::string> changes;
  note_shared(changes, before.shared, after.shared);
  auto everyone = after.sessions;
  everyone.insert(before.sessions.begin(), before.sessions.end());
  for (const auto& [name, session] : everyone) note_session(changes, name, before, after);
  return changes;
}

std::vector<Step> undoing(const Step& step, const Shared& shared, const Shared& first) {
  const Settings now = settings_of(shared, step.side);
  const Settings initial = settings_of(first, step.side);
  switch (facts_of(step.verb).part) {
    case Part::one_switch:
      if (step.side == Side::managed && !initial.get(step.key).has_value()) return {steps::unset(step.key)};
      return {steps::set(step.side, step.key, initial.is_on(step.key))};
    case Part::one_entry: return {restore_entry(step, now, initial)};
    case Part::whole_list: return restore_list(step.list, now, initial);
    case Part::whole_file: return steps::between(step.side, now, initial);
    case Part::syntax: return {steps::syntax(step.side, initial.is_malformed())};
    case Part::source: return {steps::source(first.source)};
    case Part::determination: return {restore_determination(first)};
    case Part::host: return {steps::host(first.host)};
    case Part::all_managed: break;
    case Part::fixtures:
    case Part::process:
    case Part::session:
    case Part::prompt:
    case Part::nothing: return {};
  }
  std::vector<Step> edits = steps::between(step.side, now, initial);
  if (shared.source != first.source) edits.push_back(steps::source(first.source));
  if (shared.undetermined != first.undetermined) edits.push_back(restore_determination(first));
  return edits;
}

}  // namespace sandcheck::model
