#pragma once

// What the user types, and what the enterprise changes.

#include "model/session/lifecycle/launching.hpp"

namespace sandcheck::model::lifecycle {

/// Copilot rewrites a void file with only what it saves.
inline void save(Turn& turn, const Step& edit) {
  Catalog& catalog = catalog_of(turn);
  turn.shared.default_on = default_as_read(turn);
  turn.shared.saved = catalog.as_read(turn.shared.saved);
  if (edit.verb == Verb::set_switch) {
    turn.shared.default_on = edit.on;
  } else {
    turn.shared = catalog.after(turn.shared, edit);
  }
}

inline void reload(Turn& turn) {
  Catalog& catalog = catalog_of(turn);
  turn.session.held = catalog.as_read(turn.shared.saved);
  turn.policy = nullptr;
  if (!has(turn, "managed-reload tightens")) return;
  // A requirement is never part of the policy that it takes.
  const Settings* present = catalog.without_requirement(turn.shared.binding);
  remember(turn, [&](Memory& memory) {
    memory.loaded = catalog.strictest_of(memory.floor, present == catalog.none() ? nullptr : present);
  });
}

inline void note_command(Turn& turn) {
  turn.restarts_servers = true;
  remember(turn, [](Memory& memory) { memory.left_at_prompt = memory.forgot_opt_out = false; });
}

template <bool on>
void set_switch(Turn& turn) {
  static const Step edit = steps::set(Side::project, Switch::sandbox, on);
  note_command(turn);
  const bool is_required = required(turn);
  if (!is_required || !has(turn, "command-scope saved-unless-required")) {
    turn.session.on = on;
    turn.session.chosen = has(turn, "command-scope session");
    remember(turn, [](Memory& memory) { memory.lasting.reset(); });
    if (!turn.session.chosen) save(turn, edit);
  }
  if (has(turn, "command-reloads unless-required") ? !is_required : on && has(turn, "command-reloads yes"))
    reload(turn);
}

template <bool on>
void override_switch(Turn& turn) {
  note_command(turn);

  const bool lasting = lasting_switch(turn.session);
  turn.session.on = on;
  remember(turn, [&](Memory& memory) { memory.lasting = lasting; });
}

inline void start_conversation(Turn& turn) {
  note_command(turn);
  turn.session.on = lasting_switch(turn.session);
  remember(turn, [&](Memory& memory) {
    memory.lasting.reset();
    memory.added = nullptr;
    if (!has(turn, "managed-reload tightens") || turn.shared.binding == catalog_of(turn).none()) return;
    memory.floor = catalog_of(turn).strictest_of(memory.floor, turn.shared.binding);
    memory.loaded = catalog_of(turn).strictest_of(memory.loaded, turn.shared.binding);
  });
}

inline bool is_off_for_session(const Turn& turn) {
  return (turn.session.memory->lasting.has_value() || turn.session.chosen) && !turn.session.on;
}

inline bool declines_anew(const Turn& turn) {
  Turn renewed = turn;
  start_conversation(renewed);
  return declines(renewed) && !must_block(renewed);
}

/// The status says that the sandbox is on, so Copilot sees nothing to do.
inline bool seems_on(const Turn& turn) { return turn.session.memory->forgot_opt_out && required(turn); }

/// Copilot answers with an error if the session is off at bottom, and the managed settings deny a path or
/// limit the network.
inline bool takes_override(const Turn& turn) {
  if (has(turn, "session-switch accepted") || lasting_switch(turn.session) || required(turn)) return true;
  const Settings& managed = *turn.shared.binding;
  const auto is_empty = [&](List list) { return managed.entries(list).empty(); };
  return managed.get(Switch::outbound) != false && managed.get(Switch::local) != false &&
         is_empty(List::denied) && std::ranges::all_of(host_lists, is_empty);
}

inline constexpr Guard host_accepted{
    "host not declined", [](const Turn& turn) { return !host_is_declined(turn) && !seems_on(turn); }};
inline constexpr Guard opt_out_forgotten{"required, opt-out forgotten", [](const Turn& turn) {
                                           return !host_is_declined(turn) && seems_on(turn);
                                         }};
inline constexpr Guard not_required{"not required", [](const Turn& turn) { return !required(turn); }};
inline constexpr Guard may_opt_out{"required, may opt out", [](const Turn& turn) {
                                     return required(turn) && has(turn, "off-when-required opt-out") &&
                                            may_bypass(turn.shared, turn.session);
                                   }};

inline constexpr Guard may_override_on{
    "host not declined", [](const Turn& turn) { return host_accepted.holds(turn) && takes_override(turn); }};
inline constexpr Guard may_override_off{
    "not required", [](const Turn& turn) { return !required(turn) && takes_override(turn); }};
inline constexpr Guard is_folder{"a folder", [](const Turn& turn) {
                                   const std::string& path = turn.request->path.end;
                                   return !is_named_like_a_file(path) &&
                                          !turn.model->site().links.is_missing(path);
                                 }};
inline constexpr Guard goes_on{"host not declined", [](const Turn& turn) { return !declines_anew(turn); }};
inline constexpr Guard goes_without{"declines a broken host", declines_anew};
inline constexpr Guard outside{"not sandboxed", [](const Turn& turn) {
                                 return !sandboxed(turn.shared, turn.session) && !must_block(turn);
                               }};

inline constexpr RowAction switch_on{"switch on", set_switch<true>};
inline constexpr RowAction switch_off{"switch off", set_switch<false>};
inline constexpr RowAction opt_out{"", note_command};
inline constexpr RowAction only_acknowledge{
    "change nothing",
    [](Turn& turn) { remember(turn, [](Memory& memory) { memory.left_at_prompt = false; }); }};
inline constexpr RowAction override_on{"switch on, unsaved", override_switch<true>};
inline constexpr RowAction override_off{"switch off, unsaved", override_switch<false>};
inline constexpr RowAction try_override_off{
    "switch off, unsaved", [](Turn& turn) {
      // With nothing to switch off, Copilot answers some managed changes since the launch with an error.
      const Settings* floor = turn.session.memory->floor;
      const bool has_changed = turn.shared.binding != floor && turn.shared.binding != catalog_of(turn).none();
      if (!turn.session.on && lasting_switch(turn.session) && has_changed &&
          has(turn, "session-switch refused-if-off"))
        turn.outcome = Outcome::unspecified;
      override_switch<false>(turn);
    }};
inline constexpr RowAction begin_anew{"drop what the conversation changed", start_conversation};
inline constexpr RowAction add_folder{"grant it to the session", [](Turn& turn) {
                                        remember(turn, [&](Memory& memory) {
                                          Settings added =
                                              memory.added == nullptr ? Settings() : *memory.added;
                                          added.add(List::readwrite, turn.request->target);
                                          memory.added = catalog_of(turn).intern(std::move(added));
                                        });
                                      }};
inline constexpr RowAction start_shell{"start a shell of its own", [](Turn& turn) {
                                         remember(turn, [](Memory& memory) { memory.detached = true; });
                                       }};

// Any input.

inline bool latches(const Turn& turn) { return has(turn, "blocked-session latched") && must_block(turn); }

inline constexpr Guard block_latches{"must block, for good", latches};
inline constexpr Guard typing_cancels{"typing cancels", [](const Turn& turn) {
                                        return has(turn, "refused-command closes-prompt") && !latches(turn);
                                      }};

// A change of managed settings.

inline bool ban_ends_opt_out(const Turn& turn) {
  return banned(turn.shared, turn.session) && !has(turn, "ban-revokes-opt-out no");
}
/// On a reload Copilot's screen goes by the present settings alone.
inline bool loses_track(const Turn& turn) {
  return has(turn, "opt-out-status forgotten") && !model::required(turn.shared, {}) &&
         !ban_ends_opt_out(turn);
}
inline bool slips_out(const Turn& turn) {
  return is_off_for_session(turn) && required(turn) && loses_track(turn);
}
inline bool declines_again(const Turn& turn) { return has(turn, "host-check at-launch") && declines(turn); }

inline constexpr Guard ban_revokes{"bypass is banned", ban_ends_opt_out};
inline constexpr Guard looks_off{"not required now, not wanted", [](const Turn& turn) {
                                   return loses_track(turn) && !wanted(turn.shared, turn.session);
                                 }};
inline constexpr Guard looks_on{"not required now, still wanted", [](const Turn& turn) {
                                  return loses_track(turn) && wanted(turn.shared, turn.session);
                                }};
inline constexpr Guard unwanted{"no longer wanted",
                                [](const Turn& turn) { return !wanted(turn.shared, turn.session); }};
inline constexpr Guard freed_to_decline{"host found broken, no longer required", declines_again};
inline constexpr Guard still_bound{
    "", [](const Turn& turn) { return !declines_again(turn) && !slips_out(turn); }};
inline constexpr Guard switch_takes_over{
    "off for the session, required only at launch",
    [](const Turn& turn) { return !declines_again(turn) && slips_out(turn); }};
inline constexpr Guard must_comply{"requirement now binds", [](const Turn& turn) {
                                     return device_required(turn.shared, turn.session) ||
                                            (required(turn) && !host_seems_broken(turn));
                                   }};

inline constexpr RowAction forget_opt_out{
    "forget the opt-out",
    [](Turn& turn) { remember(turn, [](Memory& memory) { memory.forgot_opt_out = true; }); }};

}  // namespace sandcheck::model::lifecycle
