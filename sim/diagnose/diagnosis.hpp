#pragma once

#include <span>
#include <string>

#include "scenarios/language/scenario.hpp"

namespace sandcheck::sim {

/// What the model can say of a step that went otherwise. Steps with the same `cause` are one mismatch.
struct Diagnosis {
  std::string cause;       ///< a sentence that names no path or session
  std::string behaves_as;  ///< the option under which the model agrees, if there is one
  Answer predicted;
  int gravity = 0;  ///< how much it matters

  bool operator==(const Diagnosis&) const = default;
};

/// Of the scenario's last step, were it to answer `observed`. The first of `suspects` that explains it is
/// blamed.
Diagnosis diagnose(const Scenario& scenario, const Answer& observed, std::span<const OptionValue> suspects);

}  // namespace sandcheck::sim
