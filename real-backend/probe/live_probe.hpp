#pragma once

#include "real-backend/probe/command.hpp"

namespace sandcheck::real {

/// The argument that makes the probe program take commands from its standard input until that ends.
inline constexpr const char* serve_argument = "serve";

/// A probe program that stays in its sandbox, so that many commands cost one launch.
class LiveProbe {
 public:
  /// `invocation` must end up running `PROBE serve`. Throws Trouble unless the probe then answers.
  explicit LiveProbe(const Invocation& invocation);

  /// The command sees the probe's own environment with `environment` laid over it. Throws Trouble.
  Finished run(const ProbeCommand& command, const Environment& environment);

 private:
  std::string launcher_;
  Descriptor channel_;
  std::optional<Process> process_;
};

/// The probe program's side of it.
void serve_commands(const Descriptor& channel);

}  // namespace sandcheck::real
