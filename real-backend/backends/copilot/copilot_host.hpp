#pragma once

#include <memory>
#include <string>

#include "real-backend/lab/system_under_test.hpp"

namespace sandcheck::real {

/// The real Copilot CLI, a process for each session. It knows none of the rules: it passes each step on.
std::unique_ptr<SystemUnderTest> copilot_host(Stage& stage, const std::string& copilot);

/// Runs the program once, and returns its version. Throws CannotStage or Trouble.
std::string try_copilot(Stage& stage, const std::string& copilot);

}  // namespace sandcheck::real
