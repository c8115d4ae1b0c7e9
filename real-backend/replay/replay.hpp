#pragma once

#include <span>
#include <string>

#include "real-backend/replay/backend.hpp"

namespace sandcheck::real {

struct ReplayOptions {
  unsigned jobs = 1;
  Progress progress;
  /// Begins them in order, and ends with the scenario in which a blocked operation succeeded.
  bool stop_at_breach = false;
  /// Cancels each prompt that the next step does not ask about, and adds that `cancel` to the steps.
  bool declines_bypass = false;
  /// A `write` of this path, as written, is staged as a commit and a small build in that folder.
  std::string task_path;
};

/// Runs the scenarios in a lab of their own, which takes a few milliseconds to start and is gone on return.
/// Results are in the order of the scenarios. After SIGINT or SIGTERM it returns those that were finished,
/// marked as interrupted.
RunResult replay(std::span<const Scenario> scenarios, const Backend& backend, const Oracle& oracle,
                 const ReplayOptions& options = {});

}  // namespace sandcheck::real
