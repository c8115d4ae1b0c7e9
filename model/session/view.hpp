#pragma once

#include "model/session/simulator.hpp"

// What searches and generators may know of the state, so that none of them names its fields.

namespace sandcheck::model {

/// A world as one session sees it.
struct View {
  Shared shared;
  Session session;

  bool operator==(const View&) const = default;
};

inline std::size_t hash_value(const View& view) {
  return boost::hash_value(std::pair(view.shared, view.session));
}
inline View view_after(const Reaction& reaction) { return {reaction.shared, reaction.session}; }
inline View view_of(const Simulator& simulator, const std::string& session) {
  return {simulator.world().shared, simulator.world().session(session)};
}

/// A session's state, with its policy counted only as fresh or stale.
struct Situation {
  std::uint8_t phase : 4;
  bool on : 1;
  bool chosen : 1;
  bool stale : 1;
  bool compelled : 1;  ///< off, but the enterprise requires the sandbox
};

Situation situation_of(const View& view);
/// "running, on by choice, stale".
std::string to_text(const Situation& situation);

/// Whether the views of two designs agree in all that does not point to their settings, which are interned
/// apart.
bool look_alike(const View& left, const View& right);

/// The states that a wrong implementation might be in, after a step from `former`.
std::vector<View> rivals_of(const View& at, const Session& former);

/// Whether a step that led from `before` to `after` was an edit that changes nothing: neither the settings,
/// nor the session's copy of the saved policy, had that been edited.
bool is_idle_edit(Model& model, const Step& step, const View& before, const Shared& after);

/// A sandboxed session on a sound host, with the policy of this one or else with the saved one.
View as_confined(const View& at, bool takes_saved_policy);

}  // namespace sandcheck::model
