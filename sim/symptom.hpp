#pragma once

#include <cstdint>
#include <string>

#include "scenarios/scenario.hpp"

namespace sandcheck::sim {

/// How much it matters that a step went otherwise than the model says. From least to most.
enum class Gravity : std::uint8_t {
  other,
  breach,
  breach_of_denial,
  breach_of_managed_denial,
  user_opens_managed_denial
};

/// What the model can say of a step that went otherwise. Steps with the same `cause` are one mismatch.
struct Symptom {
  std::string cause;       ///< a sentence that names no path or session
  std::string behaves_as;  ///< the option under which the model agrees, if there is one
  Gravity gravity = Gravity::other;
  bool model_agrees = false;  ///< so the fault lies with the outcome that the scenario states

  bool operator==(const Symptom&) const = default;
};

/// Of the scenario's last step, were it to answer `observed`.
Symptom symptom_of(const Scenario& scenario, const Answer& observed);

}  // namespace sandcheck::sim
