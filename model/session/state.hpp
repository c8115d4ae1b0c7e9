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

/// Where a session's MCP server runs, if it does not simply follow the session. One that failed at its first
/// start is `abandoned`.
enum class Server : std::uint8_t { following, unconfined, confined, failed, abandoned, in_doubt };

constexpr bool is_down(Server server) { return server == Server::failed || server == Server::abandoned; }

/// What Copilot's runtime holds, where that does not follow from the session's switch: the whole policy,
/// switched on or off, or the bare one, which a requirement has switched on. See `lifecycle/handover.hpp`.
enum class Handed : std::uint8_t { as_switched, on, off, bare };

/// What only some designs and steps make a session keep. Interned too, so that it costs the others nothing.
struct Memory {
  const Settings* floor = nullptr;         ///< the managed settings when its conversation began
  const Settings* loaded = nullptr;        ///< those when it last took the saved policy, less any requirement
  const Settings* handed_under = nullptr;  ///< those in a policy that the runtime would not give up
  const Settings* added = nullptr;         ///< the folders of `/add-dir`, as read/write entries
  const Settings* server_held = nullptr;   ///< with `server_managed`, what a confined server started under
  const Settings* server_managed = nullptr;
  const Settings* server_terms = nullptr;  ///< with `was_sandboxed`, what a new one would have got a step ago
  const Request* prompted = nullptr;       ///< if the open prompt can add its path
  Server server = Server::following;
  Handed handed = Handed::as_switched;
  Launch flag = Launch::plain;
  std::optional<bool> lasting;     ///< its switch before `/sandbox on|off session` set it
  bool found_broken = false;       ///< the host, at its launch
  bool left_at_prompt = false;     ///< it chose `disable-sandbox`, and has typed no `/sandbox` since
  bool opt_out_on_record = false;  ///< in the front end, where it can outlast the opt-out itself
  bool read_as_on = false;         ///< the sandbox was required when it last took the saved policy
  bool saw_fail_closed = false;    ///< in the managed settings, a step ago
  bool was_sandboxed = false;
  bool has_saved = false;  ///< a `/sandbox` command of its own has rewritten the user's file
  bool detached = false;   ///< it has a detached shell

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
  std::size_t flags = (((index_of(one.server) * 4) + index_of(one.handed)) * 8) + index_of(one.flag);
  for (const bool flag : {one.lasting.has_value(), one.lasting == true, one.found_broken, one.left_at_prompt,
                          one.opt_out_on_record, one.read_as_on, one.saw_fail_closed, one.was_sandboxed,
                          one.has_saved, one.detached})
    flags = (flags * 2) + (flag ? 1 : 0);
  return hash_of(flags, {one.floor, one.loaded, one.handed_under, one.added, one.server_held,
                         one.server_managed, one.server_terms, one.prompted});
}

/// The answer to `project sandbox`.
inline Outcome default_of(const Shared& shared) { return shared.default_on ? Outcome::on : Outcome::off; }

/// Whether the managed settings that bind the session, now or since it took them in, set a switch this way.
inline bool is_managed(const Shared& shared, const Session& session, Switch key, bool on) {
  const auto sets = [&](const Settings* managed) { return managed != nullptr && managed->get(key) == on; };
  return sets(shared.binding) || sets(session.memory->floor) || sets(session.memory->loaded);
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
inline bool is_unreadable(const Shared& shared) {
  return shared.undetermined || shared.managed->is_malformed();
}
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
  const Handed handed = session.memory->handed;
  return handed == Handed::on || (session.on && handed != Handed::off) || required(shared, session);
}

inline bool may_bypass(const Shared& shared, const Session& session) {
  return !banned(shared, session) && session.held->is_on(Switch::bypass) &&
         session.memory->handed != Handed::bare;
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
