#pragma once

#include <cstdint>
#include <span>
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
  Answer predicted;
  Gravity gravity = Gravity::other;

  bool operator==(const Symptom&) const = default;
};

/// Of the scenario's last step, were it to answer `observed`. The first of `suspects` that explains it is
/// blamed.
Symptom symptom_of(const Scenario& scenario, const Answer& observed, std::span<const Option> suspects);

}  // namespace sandcheck::sim
