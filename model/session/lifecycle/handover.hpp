#pragma once

// Copilot CLI has two halves. The front end works out a policy from the user's switches and the present
// managed settings, and hands it to the runtime, which also holds the session to its floor. This is what
// comes of it when they disagree.

#include "model/session/lifecycle/turn.hpp"

namespace sandcheck::model::lifecycle {

/// The switch without what `/sandbox on|off session` did to it.
inline bool lasting_switch(const Session& session) { return session.memory->lasting.value_or(session.on); }

inline bool required_now(const Turn& turn) { return model::required(turn.shared, {}); }

/// A requirement that held when the front end read the saved policy stays in its copy, unless a flag
/// overrides that.
inline bool is_on_as_read(const Session& session) {
  return lasting_switch(session) || (session.memory->read_as_on && !session.chosen);
}

inline bool front_end_is_on(const Turn& turn) {
  const Session& session = turn.session;
  return required_now(turn) || (session.memory->lasting ? session.on : is_on_as_read(session));
}

/// Whether the runtime has the user's policy, switched on or off.
inline bool holds_whole_policy(const Turn& turn) {
  const Handed handed = turn.session.memory->handed;
  return handed != Handed::bare && turn.session.phase != Phase::declined &&
         (handed == Handed::off || wanted(turn.shared, turn.session));
}

/// The user's policy as the front end has it, as one set of settings.
inline const Settings* whole_policy(const Turn& turn) {
  Catalog& catalog = catalog_of(turn);
  return catalog.under(turn.session.held,
                       catalog.strictest_of(turn.session.memory->loaded, turn.shared.binding));
}

/// The policy that the runtime was last given, as one set of settings. With the sandbox simply off that is
/// the bare one.
inline const Settings* handed_policy(const Turn& turn) {
  Catalog& catalog = catalog_of(turn);
  if (!holds_whole_policy(turn)) return catalog.under(catalog.bare(), nullptr);
  const Settings* managed = turn.session.memory->handed_under;
  return managed == nullptr ? whole_policy(turn) : catalog.under(turn.session.held, managed);
}

/// Whether the runtime refuses this policy as the user's own choice.
inline bool is_below_managed(const Turn& turn, const Settings* policy) {
  if (has(turn, "session-switch accepted")) return false;
  Catalog& catalog = catalog_of(turn);
  return catalog.under(policy, catalog.strictest_of(turn.session.memory->floor, turn.shared.binding)) !=
         policy;
}

inline bool records_opt_outs(const Turn& turn) {
  return has(turn, "opt-out-status forgotten") || has(turn, "forced-policy bare");
}

inline bool minds_handover(const Turn& turn) {
  return records_opt_outs(turn) || has(turn, "session-switch refused-below-managed") ||
         has(turn, "managed-reload tightens");
}

/// What the runtime holds once the front end has offered it the bare policy, switched off. Sets
/// `handed_under` if it keeps a whole one.
inline void offer_nothing(const Turn& turn, Memory& memory) {
  Catalog& catalog = catalog_of(turn);
  const bool is_choice = turn.session.chosen || memory.lasting.has_value();
  const bool holds_whole = memory.handed == Handed::on || memory.handed == Handed::off;
  if (is_choice && holds_whole &&
      (required(turn) || is_below_managed(turn, catalog.under(catalog.bare(), nullptr)))) {
    const Recall& recall = turn.model->recall();
    if (memory.handed_under == nullptr && (recall.overrides || recall.servers) && !required(turn))
      memory.handed_under = catalog.strictest_of(memory.loaded, turn.shared.binding);
    return;
  }
  memory.handed = required(turn) && has(turn, "forced-policy bare") ? Handed::bare : Handed::as_switched;
  memory.handed_under = nullptr;
}

/// The same for a whole policy, which is switched off if the front end has an opt-out on record.
inline void offer_policy(const Turn& turn, Memory& memory) {
  const Session& session = turn.session;
  memory.handed_under = nullptr;
  if (!memory.opt_out_on_record) {
    const bool is_choice = session.chosen || memory.lasting.has_value();
    if (is_choice && memory.handed == Handed::bare && required(turn) &&
        is_below_managed(turn, whole_policy(turn)))
      return;
    memory.handed = !session.on && (is_choice || !required(turn)) ? Handed::on : Handed::as_switched;
  } else if (memory.handed != Handed::off) {
    // Under a requirement the runtime takes an opt-out only from the user.
    const bool goes_bare = required(turn) && has(turn, "forced-policy bare");
    memory.handed = goes_bare ? Handed::bare : Handed::off;
  }
}

/// Follows every step.
inline void hand_over(Turn& turn) {
  const Session& session = turn.session;
  if (!is_live(session) || !minds_handover(turn)) return;
  remember(turn, [&](Memory& memory) {
    memory.opt_out_on_record = memory.opt_out_on_record && (is_on_as_read(session) || required_now(turn)) &&
                               session.held->is_on(Switch::bypass) && !banned(turn.shared, session);
    if (session.phase == Phase::opted_out || session.phase == Phase::declined) {
      memory.handed = session.phase == Phase::opted_out ? Handed::off : Handed::as_switched;
      memory.handed_under = nullptr;
    } else if (front_end_is_on(turn)) {
      offer_policy(turn, memory);
    } else {
      offer_nothing(turn, memory);
    }
  });
}

}  // namespace sandcheck::model::lifecycle
