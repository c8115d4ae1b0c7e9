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

inline void note_command(Turn& turn) {
  remember(turn, [](Memory& memory) { memory.left_at_prompt = false; });
}

inline void record_opt_out(Turn& turn, bool is_out) {
  remember(turn, [&](Memory& memory) { memory.opt_out_on_record = is_out && records_opt_outs(turn); });
}

/// After an opt-out, the front end offers its policy as the user's choice, and gives up if that is refused.
inline bool stays_out(const Turn& turn) {
  return turn.session.memory->opt_out_on_record && !required(turn) &&
         is_below_managed(turn, whole_policy(turn));
}

/// The first save spells the file anew, which a server takes for a new policy.
inline void note_save(Turn& turn) {
  if (!keeps_server(turn)) return;
  remember(turn, [&](Memory& memory) { turn.restarts_servers = !std::exchange(memory.has_saved, true); });
}

template <bool on>
void set_switch(Turn& turn) {
  static const Step edit = steps::set(Side::project, Switch::sandbox, on);
  note_command(turn);
  const bool is_required = required(turn);
  // Under a requirement, a session that is in the sandbox sees nothing to do.
  const bool keeps_record = on && (is_required ? turn.session.phase != Phase::opted_out : stays_out(turn));
  if (!keeps_record) record_opt_out(turn, false);
  if (!is_required || !has(turn, "command-scope saved-unless-required")) {
    turn.session.on = on;
    turn.session.chosen = has(turn, "command-scope session");
    remember(turn, [&](Memory& memory) {
      memory.lasting.reset();
      if (!keeps_record) memory.handed = Handed::as_switched;
    });
    if (!turn.session.chosen) {
      save(turn, edit);
      note_save(turn);
    }
  }
  if (has(turn, "command-reloads unless-required") ? !is_required : on && has(turn, "command-reloads yes"))
    reload(turn);
}

template <bool on>
void override_switch(Turn& turn) {
  note_command(turn);
  record_opt_out(turn, !on);
  const bool holds_whole = holds_whole_policy(turn);
  const bool lasting = lasting_switch(turn.session);
  turn.session.on = on;
  remember(turn, [&](Memory& memory) {
    memory.lasting = lasting;
    if (!on && holds_whole && minds_handover(turn)) memory.handed = Handed::off;
  });
}

inline void start_conversation(Turn& turn) {
  turn.session.on = lasting_switch(turn.session);
  remember(turn, [&](Memory& memory) {
    memory.lasting.reset();
    memory.left_at_prompt = memory.opt_out_on_record = false;
    memory.added = memory.handed_under = nullptr;
    memory.handed = Handed::as_switched;
    memory.floor = managed_to_keep(turn);
    if (memory.server != Server::in_doubt) memory.server = Server::following;
  });
}

inline bool declines_anew(const Turn& turn) {
  Turn renewed = turn;
  start_conversation(renewed);
  return declines(renewed) && !must_block(renewed);
}

inline bool takes_override(const Turn& turn) {
  return has(turn, "session-switch accepted") || required(turn) ||
         !is_below_managed(turn, handed_policy(turn));
}

/// The front end answers for the user while it has an opt-out on record.
inline bool approves_bypass(const Turn& turn) {
  return turn.session.memory->opt_out_on_record && has(turn, "opt-out-status forgotten") &&
         may_bypass(turn.shared, turn.session);
}

inline bool fails_to_return(const Turn& turn) {
  return turn.session.phase == Phase::opted_out && stays_out(turn);
}

inline constexpr Guard host_accepted{
    "host not declined", [](const Turn& turn) { return !host_is_declined(turn) && !fails_to_return(turn); }};
inline constexpr Guard below_floor{"its policy is below the floor", [](const Turn& turn) {
                                     return !host_is_declined(turn) && fails_to_return(turn);
                                   }};
inline constexpr Guard not_required{"not required", [](const Turn& turn) { return !required(turn); }};
inline constexpr Guard may_opt_out{"required, may opt out", [](const Turn& turn) {
                                     return required(turn) && has(turn, "off-when-required opt-out") &&
                                            may_bypass(turn.shared, turn.session);
                                   }};

inline constexpr Guard may_override_on{
    "host not declined", [](const Turn& turn) { return !host_is_declined(turn) && takes_override(turn); }};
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
                                 return (!sandboxed(turn.shared, turn.session) || approves_bypass(turn)) &&
                                        !must_block(turn);
                               }};

inline constexpr RowAction switch_on{"switch on", set_switch<true>};
inline constexpr RowAction switch_off{"switch off", set_switch<false>};
inline constexpr RowAction opt_out{"", [](Turn& turn) {
                                     note_command(turn);
                                     record_opt_out(turn, true);
                                   }};
inline constexpr RowAction opt_in{"", [](Turn& turn) {
                                    note_command(turn);
                                    record_opt_out(turn, false);
                                  }};
inline constexpr RowAction override_on{"switch on, unsaved", override_switch<true>};
inline constexpr RowAction override_off{"switch off, unsaved", override_switch<false>};
inline constexpr RowAction begin_anew{"drop what the conversation changed", start_conversation};
inline constexpr RowAction add_folder{
    "grant it to the session", [](Turn& turn) {
      remember(turn, [&](Memory& memory) {
        Settings added = memory.added == nullptr ? Settings() : *memory.added;
        const Request& folder = *turn.request;
        added.add(List::readwrite, has(turn, "linked-grant followed") ? folder.path.end : folder.target);
        memory.added = catalog_of(turn).intern(std::move(added));
      });
    }};
inline constexpr RowAction start_shell{"start a shell of its own", [](Turn& turn) {
                                         remember(turn, [](Memory& memory) { memory.detached = true; });
                                       }};

// Any input.

inline bool latches(const Turn& turn) {
  return has(turn, "blocked-session latched") &&
         (must_block(turn) || (turn.inherits_fail_closed && no_sandbox_starts(turn)));
}

inline constexpr Guard block_latches{"must block, for good", latches};
inline constexpr Guard typing_cancels{"typing cancels", [](const Turn& turn) {
                                        return has(turn, "refused-command closes-prompt") && !latches(turn);
                                      }};

// A change of managed settings.

inline bool ban_ends_opt_out(const Turn& turn) {
  return banned(turn.shared, turn.session) && !has(turn, "ban-revokes-opt-out no");
}
/// The runtime keeps an opt-out only through a reload that requires the sandbox.
inline bool lapses(const Turn& turn) {
  return has(turn, "opt-out-status forgotten") && !ban_ends_opt_out(turn) &&
         !(required_now(turn) && turn.session.memory->opt_out_on_record);
}
inline bool declines_again(const Turn& turn) { return has(turn, "host-check at-launch") && declines(turn); }

inline constexpr Guard ban_revokes{"bypass is banned", ban_ends_opt_out};
inline constexpr Guard opt_out_lapses{"no lasting requirement", lapses};
inline constexpr Guard unwanted{"no longer wanted",
                                [](const Turn& turn) { return !turn.session.on && !required(turn); }};
inline constexpr Guard freed_to_decline{"host found broken, no longer required", declines_again};
inline constexpr Guard still_bound{"", [](const Turn& turn) { return !declines_again(turn); }};
inline constexpr Guard must_comply{"requirement now binds", [](const Turn& turn) {
                                     return device_required(turn.shared, turn.session) ||
                                            (required(turn) && !host_seems_broken(turn));
                                   }};

}  // namespace sandcheck::model::lifecycle
