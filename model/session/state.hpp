#pragma once

#include <boost/container_hash/hash.hpp>
#include <tuple>

#include "model/vocabulary/outcome.hpp"
#include "model/vocabulary/step.hpp"

namespace sandcheck::model {

// Settings in a state are interned by a Catalog, so equal settings are equal pointers.

/// All that sessions have in common.
struct Shared {
  const Settings* saved = nullptr;  ///< the saved policy; its `sandbox` switch is `default_on`
  const Settings* managed = nullptr;
  bool default_on = false;
  bool undetermined = false;
  Source source = Source::device;
  HostState host = HostState::ok;

  bool operator==(const Shared&) const = default;
};

SANDCHECK_WORDS(Phase, absent, closed, blocked, elsewhere, running, prompting, opted_out, unavailable,
                declined)

struct Session {
  const Settings* held = nullptr;  ///< its copy of the saved policy; null unless it is live or blocked
  Phase phase = Phase::absent;
  bool on = false;
  bool chosen = false;  ///< the user set `on`, not the default

  bool operator==(const Session&) const = default;
};

inline std::size_t hash_value(const Shared& shared) {
  const std::size_t flags = (index_of(shared.host) * 8) + (index_of(shared.source) * 4) +
                            (shared.undetermined ? 2 : 0) + (shared.default_on ? 1 : 0);
  return boost::hash_value(std::tuple(shared.saved, shared.managed, flags));
}

inline std::size_t hash_value(const Session& session) {
  const std::size_t flags = (index_of(session.phase) * 4) + (session.on ? 2 : 0) + (session.chosen ? 1 : 0);
  return boost::hash_value(std::pair(session.held, flags));
}

/// The answer to `project sandbox`.
inline Outcome default_of(const Shared& shared) { return shared.default_on ? Outcome::on : Outcome::off; }

inline bool required(const Shared& shared) {
  return shared.undetermined || shared.managed->get(Switch::sandbox) == true;
}

inline bool device_required(const Shared& shared) {
  return shared.undetermined || (required(shared) && shared.source == Source::device);
}

inline bool banned(const Shared& shared) {
  return shared.undetermined || shared.managed->get(Switch::bypass) == false;
}

inline bool must_block(const Shared& shared) {
  return shared.host == HostState::broken && shared.managed->get(Switch::sandbox) == true &&
         shared.managed->get(Switch::fail_closed) == true;
}

constexpr bool is_live(Phase phase) {
  switch (phase) {
    case Phase::absent:
    case Phase::closed:
    case Phase::blocked:
    case Phase::elsewhere: return false;
    case Phase::running:
    case Phase::prompting:
    case Phase::opted_out:
    case Phase::unavailable:
    case Phase::declined: break;
  }
  return true;
}

inline bool is_live(const Session& session) { return is_live(session.phase); }
inline bool is_in(const Session& session, Phase phase) { return session.phase == phase; }
inline bool is_switched_on(const Session& session) { return session.on; }
inline bool has_host(const Shared& shared, HostState host) { return shared.host == host; }
inline bool is_undetermined(const Shared& shared) { return shared.undetermined; }
inline bool save_same_policy(const Shared& left, const Shared& right) { return left.saved == right.saved; }

/// A managed switch that is unset is neither on nor off.
inline bool has_switch(const Shared& shared, Side side, Switch key, bool on) {
  if (side == Side::managed) return shared.managed->get(key) == on;
  return (key == Switch::sandbox ? shared.default_on : shared.saved->is_on(key)) == on;
}

inline bool is_stale(const Shared& shared, const Session& session) {
  return is_live(session) && session.held != shared.saved;
}

inline bool wanted(const Shared& shared, const Session& session) { return session.on || required(shared); }

inline bool may_bypass(const Shared& shared, const Session& session) {
  return !banned(shared) && session.held->is_on(Switch::bypass);
}

inline bool sandboxed(const Shared& shared, const Session& session) {
  using enum Phase;
  return (session.phase == running || session.phase == prompting || session.phase == unavailable) &&
         wanted(shared, session);
}

/// The state as `managed clear` leaves it. `none` is the interned empty settings.
inline Shared unmanaged(const Shared& shared, const Settings* none) {
  return {.saved = shared.saved, .managed = none, .default_on = shared.default_on, .host = shared.host};
}

/// The state as `host` leaves it.
inline Shared on_host(Shared shared, HostState host) {
  shared.host = host;
  return shared;
}

}  // namespace sandcheck::model
