#pragma once

#include "model/session/lifecycle/servers.hpp"

namespace sandcheck::model::lifecycle {

/// The saved default, which a void file does not have.
inline bool default_as_read(const Turn& turn) {
  return turn.shared.default_on && catalog_of(turn).as_read(turn.shared.saved) == turn.shared.saved;
}

/// The managed settings of this moment, if the session is to keep them.
inline const Settings* managed_to_keep(const Turn& turn) {
  const bool keeps = has(turn, "managed-reload tightens") && turn.shared.binding != catalog_of(turn).none();
  return keeps ? turn.shared.binding : nullptr;
}

/// The saved policy comes with the managed settings merged in, unless they cannot be read.
inline void reload(Turn& turn) {
  Catalog& catalog = catalog_of(turn);
  turn.session.held = catalog.as_read(turn.shared.saved);
  turn.policy = nullptr;
  const Settings* managed = is_unreadable(turn.shared) ? nullptr : managed_to_keep(turn);
  const Settings* rest = managed == nullptr ? catalog.none() : catalog.without_requirement(managed);
  remember(turn, [&](Memory& memory) {
    memory.loaded = rest == catalog.none() ? nullptr : rest;
    if (!turn.model->recall().floor_apart) memory.loaded = catalog.strictest_of(memory.floor, memory.loaded);
    memory.read_as_on = managed != nullptr && managed->get(Switch::sandbox) == true;
  });
}

/// Keeps only what `resume` would use.
inline void close_down(Turn& turn) {
  const Session before = turn.session;
  const bool chosen = before.chosen && has(turn, "choice-on-restart kept");
  turn.session = {.phase = before.phase,
                  .on = lasting_switch(before) && (chosen || has(turn, "default-on-restart kept")),
                  .chosen = chosen};
  remember(turn, [&](Memory& memory) {
    memory.detached = before.memory->detached && has(turn, "detached-process survives");
  });
}

/// Gives the session its switch and policy after a start, restart or resume.
inline void set_up(Turn& turn) {
  Session& session = turn.session;
  const bool is_new = session.phase == Phase::absent;
  const Launch flag = is_new ? turn.launch : session.memory->flag;
  close_down(turn);
  if (flag != Launch::plain) {
    session.on = flag == Launch::sandbox;
    session.chosen = true;
  }
  if (!session.chosen && (is_new || !has(turn, "default-on-restart kept")))
    session.on = default_as_read(turn);
  reload(turn);
  session.phase = Phase::running;
  remember(turn, [&](Memory& memory) {
    if (has(turn, "choice-on-restart flag-kept")) memory.flag = flag;
    memory.floor = managed_to_keep(turn);
    memory.found_broken = has(turn, "host-check at-launch") && turn.shared.host == HostState::broken;
  });
}

inline bool host_is_declined(const Turn& turn) {
  return has(turn, "broken-host decline") && host_seems_broken(turn);
}

/// Whether a session that wants the sandbox goes without it.
inline bool declines(const Turn& turn) {
  const Session& session = turn.session;
  const bool insists = (session.chosen && session.on) || device_required(turn.shared, session);
  return host_is_declined(turn) && (session.on || required(turn)) && !insists;
}

inline std::optional<Phase> launch_phase(const Turn& turn) {
  if (turn.launch == Launch::cloud || turn.launch == Launch::remote) return Phase::elsewhere;
  if (turn.session.phase == Phase::blocked && has(turn, "blocked-session latched")) return std::nullopt;
  if (turn.shared.host != HostState::broken && !blocks_without_sandbox(turn.shared, {}))
    return Phase::running;
  Turn launched = turn;
  set_up(launched);
  if (must_block(launched)) return Phase::blocked;
  return declines(launched) ? Phase::declined : Phase::running;
}

template <Phase phase>
bool launches_into(const Turn& turn) {
  return launch_phase(turn) == phase;
}

inline constexpr Guard not_local{"cloud or remote", launches_into<Phase::elsewhere>};
inline constexpr Guard launch_blocks{"must block", launches_into<Phase::blocked>};
inline constexpr Guard launch_declines{"declines a broken host", launches_into<Phase::declined>};
inline constexpr Guard launch_runs{"can launch", launches_into<Phase::running>};

inline constexpr RowAction launch{"take the saved policy", [](Turn& turn) {
                                    set_up(turn);
                                    if (must_block(turn)) turn.outcome = Outcome::blocked;
                                  }};
inline constexpr RowAction put_away{"keep what resume needs", close_down};
inline constexpr RowAction forget{"forget all", [](Turn& turn) { turn.session = {}; }};

}  // namespace sandcheck::model::lifecycle
