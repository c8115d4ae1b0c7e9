#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/generate/script.hpp"

namespace sandcheck::sim {

/// The probe that says most about a session: one that the saved policy would answer otherwise, or else one
/// that only a sandbox denies.
std::optional<Operation> telling_probe(Stepper& stepper, const View& at, std::span<const Operation> probes,
                                       const StepFilter& allowed);

/// Steps whose answers tell the session at `at` from one in any other phase, with another switch or choice,
/// or holding the saved or its `former` policy instead.
std::vector<Letter> identifying_steps(Stepper& stepper, const View& at, const model::Session& former,
                                      std::span<const Operation> probes, const StepFilter& allowed);

}  // namespace sandcheck::sim
