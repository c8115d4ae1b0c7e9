#pragma once

// The MCP server of `servers long-lived`.

#include "model/session/lifecycle/handover.hpp"

namespace sandcheck::model::lifecycle {

inline bool keeps_server(const Turn& turn) {
  return has(turn, "servers long-lived") && turn.model->recall().servers;
}

/// What a server's sandbox is made from, but for the folders of `/add-dir`.
inline const Settings* server_terms(const Turn& turn) {
  Catalog& catalog = catalog_of(turn);
  const Settings* managed = catalog.strictest_of(turn.session.memory->floor, turn.shared.binding);
  return catalog.for_servers(catalog.under(handed_policy(turn), managed));
}

/// The runtime tightens its policy by itself, and tells no server. Only a policy from the front end that then
/// still differs starts the server anew.
inline bool restarts_server(const Turn& turn, const Memory& memory) {
  if (memory.server == Server::abandoned) return false;
  if (turn.restarts_servers || memory.server == Server::following) return true;
  if (!sandboxed(turn.shared, turn.session)) return memory.was_sandboxed;
  if (!turn.is_reload) return !memory.was_sandboxed || memory.server_terms != server_terms(turn);
  Catalog& catalog = catalog_of(turn);
  return catalog.for_servers(catalog.under(memory.server_terms, turn.shared.binding)) != server_terms(turn);
}

/// A front end whose offer was refused tries again for some seconds, and its next offer waits for that.
inline bool restarts_late(const Turn& turn, const Memory& memory) {
  Catalog& catalog = catalog_of(turn);
  return turn.is_reload && !memory.was_sandboxed && sandboxed(turn.shared, turn.session) &&
         turn.session.chosen && !turn.session.on &&
         is_below_managed(turn, catalog.under(catalog.bare(), nullptr));
}

inline void settle_server(const Turn& turn, Memory& memory) {
  // Unreadable managed settings stop a server at some times and not at others.
  if (memory.server == Server::in_doubt || is_unreadable(turn.shared) || restarts_late(turn, memory)) {
    memory.server_held = memory.server_managed = memory.server_terms = nullptr;
    memory.was_sandboxed = memory.has_saved = false;
    memory.server = Server::in_doubt;
    return;
  }
  const bool restarts = restarts_server(turn, memory);
  memory.server_terms = server_terms(turn);
  memory.was_sandboxed = sandboxed(turn.shared, turn.session);
  if (!restarts) return;
  memory.server_held = memory.server_managed = nullptr;
  if (!memory.was_sandboxed || !policy_of(turn).is_on(Switch::mcp)) {
    memory.server = Server::unconfined;
  } else if (cannot_enforce(turn)) {
    memory.server = memory.server == Server::following ? Server::abandoned : Server::failed;
  } else {
    memory.server = Server::confined;
    Catalog& catalog = catalog_of(turn);
    memory.server_held = catalog.for_verdicts(catalog.own_settings(turn.session));
    memory.server_managed = catalog.for_verdicts(catalog.managed_over(turn.shared, turn.session));
  }
}

}  // namespace sandcheck::model::lifecycle
