#pragma once

#include <memory>

#include "real-backend/backends/reference/enforcer.hpp"

namespace sandcheck::real {

/// Lowers a policy to a Landlock ruleset. It needs no namespace, and turns down what it cannot express.
std::unique_ptr<Enforcer> landlock_enforcer(Stage& stage);

/// The version of the kernel's Landlock ABI. Throws CannotStage if it is too old to keep a file unchanged.
int landlock_version();

}  // namespace sandcheck::real
