#pragma once

#include <bit>
#include <boost/container_hash/hash.hpp>
#include <tuple>

#include "model/vocabulary/outcome.hpp"
#include "model/vocabulary/step.hpp"

namespace sandcheck::model {

struct Request;

// Settings in a state are interned by a Catalog, so equal settings are equal pointers.

/// All that sessions have in common.
struct Shared {
  const Settings* saved = nullptr;    ///< the saved policy; its `sandbox` switch is `default_on`
  const Settings* managed = nullptr;  ///< as written
  const Settings* binding =
      nullptr;  ///< what the product makes of those, given their source and determination
  bool default_on = false;
  bool undetermined = false;
  Source source = Source::device;
  HostState host = HostState::ok;

  bool operator==(const Shared&) const = default;
};

SANDCHECK_WORDS(Phase, absent, closed, blocked, elsewhere, running, prompting, opted_out, unavailable,
                declined, barred)

/// Where a session's MCP server runs, if it does not simply follow the session.
enum class Server : std::uint8_t { following, exempt, unconfined, confined, failed, in_doubt };

/// What only some designs and steps make a session keep. Interned too, so that it costs the others nothing.
struct Memory {
  const Settings* floor = nullptr;  ///< the managed settings at its launch
  const Settings* loaded =
      nullptr;  ///< the floor, and the managed settings when it last took the saved policy
  const Settings* added = nullptr;        ///< the folders of `/add-dir`, as read/write entries
  const Settings* server_held = nullptr;  ///< with `server_managed`, what a confined server started under
  const Settings* server_managed = nullptr;
  const Request* prompted = nullptr;  ///< if the open prompt can add its path
  Server server = Server::following;
  Launch flag = Launch::plain;
  std::optional<bool> lasting;  ///< its switch before `/sandbox on|off session` set it
  bool found_broken = false;    ///< the host, at its launch
  bool left_at_prompt = false;  ///< it chose `disable-sandbox`, and has typed no `/sandbox` since
  bool forgot_opt_out = false;
  bool detached = false;  ///< it has a detached shell

  bool operator==(const Memory&) const = default;
};

inline constexpr Memory no_memory;

struct Session {
  const Settings* held = nullptr;  ///< its copy of the saved policy; null unless it is live or blocked
  Phase phase = Phase::absent;
  bool on = false;
  bool chosen = false;  ///< the user set `on`, not the default
  const Memory* memory = &no_memory;

  bool operator==(const Session&) const = default;
};

/// Searches hash little else, and pointers need only a light stirring.
inline std::size_t hash_of(std::size_t flags, std::initializer_list<const void*> pointers) {
  constexpr std::size_t odd_noise = 0x9e3779b97f4a7c15;
  flags *= odd_noise;
  for (const void* pointer : pointers)
    flags = std::rotl((flags ^ std::bit_cast<std::size_t>(pointer)) * odd_noise, 29);
  return flags;
}

inline std::size_t hash_value(const Shared& shared) {
  const std::size_t flags = (index_of(shared.host) * 8) + (index_of(shared.source) * 4) +
                            (shared.undetermined ? 2 : 0) + (shared.default_on ? 1 : 0);
  return hash_of(flags, {shared.saved, shared.managed});
}

inline std::size_t hash_value(const Session& session) {
  const std::size_t flags = (index_of(session.phase) * 4) + (session.on ? 2 : 0) + (session.chosen ? 1 : 0);
  return hash_of(flags, {session.held, session.memory});
}

inline std::size_t hash_value(const Memory& one) {
  std::size_t flags = (index_of(one.server) * 8) + index_of(one.flag);
  for (const bool flag : {one.lasting.has_value(), one.lasting == true, one.found_broken, one.left_at_prompt,
                          one.forgot_opt_out, one.detached})
    flags = (flags * 2) + (flag ? 1 : 0);
  return hash_of(flags,
                 {one.floor, one.loaded, one.added, one.server_held, one.server_managed, one.prompted});
}

/// The answer to `project sandbox`.
inline Outcome default_of(const Shared& shared) { return shared.default_on ? Outcome::on : Outcome::off; }

/// Whether the managed settings that bind the session, now or since it took them in, set a switch this way.
inline bool is_managed(const Shared& shared, const Session& session, Switch key, bool on) {
  const Settings* loaded = session.memory->loaded;
  return shared.binding->get(key) == on || (loaded != nullptr && loaded->get(key) == on);
}

inline bool required(const Shared& shared, const Session& session) {
  return shared.undetermined || is_managed(shared, session, Switch::sandbox, true);
}

inline bool device_required(const Shared& shared, const Session& session) {
  return shared.undetermined || (required(shared, session) && shared.source == Source::device);
}

inline bool banned(const Shared& shared, const Session& session) {
  return shared.undetermined || is_managed(shared, session, Switch::bypass, false);
}

inline bool blocks_without_sandbox(const Shared& shared, const Session& session) {
  return is_managed(shared, session, Switch::fail_closed, true) &&
         is_managed(shared, session, Switch::sandbox, true);
}

constexpr bool is_live(Phase phase) {
  switch (phase) {
    case Phase::absent:
    case Phase::closed:
    case Phase::blocked:
    case Phase::barred:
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

inline bool wanted(const Shared& shared, const Session& session) {
  return session.on || required(shared, session);
}

inline bool may_bypass(const Shared& shared, const Session& session) {
  return !banned(shared, session) && session.held->is_on(Switch::bypass);
}

inline bool sandboxed(const Shared& shared, const Session& session) {
  using enum Phase;
  return (session.phase == running || session.phase == prompting || session.phase == unavailable) &&
         wanted(shared, session);
}

/// The state as `managed clear` leaves it. `none` is the interned empty settings.
inline Shared unmanaged(const Shared& shared, const Settings* none) {
  return {.saved = shared.saved,
          .managed = none,
          .binding = none,
          .default_on = shared.default_on,
          .host = shared.host};
}

/// The state as `host` leaves it.
inline Shared on_host(Shared shared, HostState host) {
  shared.host = host;
  return shared;
}

}  // namespace sandcheck::model
