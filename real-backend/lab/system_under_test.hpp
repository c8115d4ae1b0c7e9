#pragma once

#include <boost/core/noncopyable.hpp>
#include <optional>
#include <string>

#include "real-backend/lab/stage.hpp"
#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {

/// What a system says of a step. Of an operation the judge believes only the effects.
struct Reply {
  /// None when a command ran. An in-process caller that a check in code turns down answers `deny`.
  std::optional<Answer> answer;
  /// What the command printed, for an operation, `run-once` or `disable-sandbox`. A denial of a spawned
  /// caller counts only if this holds the probe's report.
  Finished command;
  std::string enforced_by;  ///< "kernel", "proxy" or "code", if known
  /// Variables that lead the control through the same proxy, now open, so that a dead one cannot pass for a
  /// denial.
  Environment control_route;
};

/// An agent's host, driven step by step by one worker thread. It never sees an expected outcome.
/// Its functions throw CannotStage or Trouble, and the scenario then ends there.
class SystemUnderTest : boost::noncopyable {
 public:
  virtual ~SystemUnderTest() = default;

  /// Starts from the initial state. The stage is already set, with all its links.
  virtual void begin(const Header& header, const Preload& preload) = 0;
  /// Any step but an operation. `run-once` and `disable-sandbox` run the prompt's command again.
  virtual Reply perform(const Step& step) = 0;
  /// Has the step's session and caller run the command.
  virtual Reply operate(const Step& step, const ProbeCommand& command) = 0;
  /// Follows every `begin`, also one that threw.
  virtual void finish() {}
};

}  // namespace sandcheck::real
