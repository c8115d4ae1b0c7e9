#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "real-backend/lab/system_under_test.hpp"
#include "scenarios/results/results.hpp"

namespace sandcheck::real {

/// What scenarios can be replayed on. Its functions are called in the lab's process, not the caller's.
struct Backend {
  /// As far as it is known without running anything. Replay fills in the OS.
  Subject subject;
  /// Called once, first, if set: tries the backend and completes the subject. If it throws, no scenario runs.
  std::function<void(Stage&, Subject&)> examine;
  /// Called once by each worker, on the worker's own thread.
  std::function<std::unique_ptr<SystemUnderTest>(Stage&)> make_system;

  /// The reference host is trusted to run without the lab's namespaces, to share unchanged fixtures between
  /// scenarios, and to dial a stand-in for an address that the lab does not have.
  bool is_reference_host = false;
  bool wants_small_suite = false;
  bool writes_working_directory = false;  ///< all else of the real machine is read-only to an agent
  Staging staging;                        ///< what a suite that is generated for it should keep to
  std::optional<std::string> profile;     ///< the only one that it implements
};

}  // namespace sandcheck::real
