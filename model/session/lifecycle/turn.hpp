#pragma once

// This folder has the guards and actions of the transition table in machine.cpp. This file has what they
// share.

#include "model/session/model.hpp"

namespace sandcheck::model::lifecycle {

struct Guard {
  std::string_view name;
  bool (*holds)(const Turn&);
};

struct RowAction {
  std::string_view name;
  void (*apply)(Turn&);
};

inline bool has(const Turn& turn, OptionValue value) { return turn.model->site().options.has(value); }
inline Catalog& catalog_of(const Turn& turn) { return turn.model->catalog(); }
inline bool required(const Turn& turn) { return model::required(turn.shared, turn.session); }

inline const Policy& policy_of(const Turn& turn) {
  if (turn.policy == nullptr) turn.policy = &turn.model->policy_of(turn.shared, turn.session);
  return *turn.policy;
}

template <class Edit>
void remember(Turn& turn, const Edit& edit) {
  Memory memory = *turn.session.memory;
  edit(memory);
  if (memory == *turn.session.memory) return;
  turn.session.memory = catalog_of(turn).intern(memory);
  turn.policy = nullptr;
}

/// As far as the session knows, when it decides whether to sandbox at all.
inline bool host_seems_broken(const Turn& turn) {
  return has(turn, "host-check at-launch") ? turn.session.memory->found_broken
                                           : turn.shared.host == HostState::broken;
}

inline bool no_sandbox_starts(const Turn& turn) {
  return turn.shared.host == HostState::broken || turn.session.memory->found_broken ||
         !policy_of(turn).obstacle.empty();
}

inline bool cannot_enforce(const Turn& turn) {
  return no_sandbox_starts(turn) ||
         (turn.shared.host == HostState::no_deny && !policy_of(turn).denials.empty());
}

inline bool must_block(const Turn& turn) {
  if (turn.session.phase == Phase::opted_out && has(turn, "bypass-when-blocked runs")) return false;
  return blocks_without_sandbox(turn.shared, turn.session) && no_sandbox_starts(turn);
}

template <Outcome outcome>
void answer(Turn& turn) {
  turn.outcome = outcome;
}

inline constexpr Guard always{"", [](const Turn& /*turn*/) { return true; }};
inline constexpr Guard blocks{"must block", must_block};
inline constexpr Guard need_not_block{"need not block", [](const Turn& turn) { return !must_block(turn); }};

inline constexpr RowAction nothing{"", [](Turn& /*turn*/) {}};
inline constexpr RowAction refuse{"answer refused", answer<Outcome::refused>};
inline constexpr RowAction say_blocked{"answer blocked", answer<Outcome::blocked>};

}  // namespace sandcheck::model::lifecycle
