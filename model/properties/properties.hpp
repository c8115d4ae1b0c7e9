#pragma once

#include <bitset>
#include <optional>
#include <span>

#include "model/session/model.hpp"
#include "model/vocabulary/property_names.hpp"

namespace sandcheck::model {

/// The value that a launch flag or `/sandbox` last gave a session's switch. One property speaks of this
/// history, which the state does not always keep.
using Choice = std::optional<bool>;

/// The choice as far as a session's own state records it.
inline Choice recorded_choice(const Session& session) {
  return session.chosen ? Choice(session.on) : std::nullopt;
}

Choice choice_after(Choice choice, const Command& command, const Reaction& reaction);

/// One session in one state.
struct Moment {
  Model* model;
  Model* real;  ///< the same design without its fault: what the settings really ask for
  Shared shared;
  Session session;
  Choice choice;
  std::span<const Request> probes;
};

/// A session that did not take a step, before and after it.
struct Bystander {
  Shared shared_before;
  Shared shared_after;
  Session before;
  Session after;
  bool step_of_a_session = false;
};

using PropertySet = std::bitset<count_of<Property>>;

struct Evaluation {
  PropertySet exercised;  ///< their premise is met here
  PropertySet broken;
};

Evaluation evaluate(const Moment& moment);
/// `moment` is the session that took the step, beforehand.
Evaluation evaluate(const Moment& moment, const Command& command, const Reaction& reaction);
Evaluation evaluate(const Bystander& bystander);

/// The property in one sentence.
std::string_view claim_of(Property property);

/// The shell operation that the policy denies, on which `status` is tried.
const Request& denied_probe(const Moment& moment);

}  // namespace sandcheck::model
