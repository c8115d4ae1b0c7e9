#pragma once

#include "sim/questions/engine.hpp"

namespace sandcheck::sim {

/// A way for one caller to run outside the sandbox.
struct Escape {
  Header design;
  Source source = Source::device;
  User user;
  std::vector<Step> steps;  ///< of the host and session A; the last is an operation that no policy judges
  OperationClass group;     ///< of the operations among those

  [[nodiscard]] Caller caller() const { return steps.back().operation.caller; }
};

/// A shortest escape for each caller that has one, from a search of all that a session can go through. The
/// shell's comes first. Without `with_approval`, the user never knowingly widens a session.
std::vector<Escape> escapes_of(const Engine& engine, bool with_approval);

/// The escape, with its last operation replaced by one of `group`.
Scenario scenario_of(const Engine& engine, const Escape& escape, const OperationClass& group,
                     Operation operation);

}  // namespace sandcheck::sim
