#pragma once

#include "real-backend/probe/command.hpp"

namespace sandcheck::real {

/// What one action of the probe came to. An action may instead throw the std::system_error that stopped it.
struct Attempt {
  ProbeReport report{ProbeStatus::succeeded};
  std::string output;
};

/// What `stat` prints.
inline std::string size_line(std::size_t size) { return "size " + std::to_string(size) + " bytes"; }

/// `connect`, `git` or `gh`.
Attempt attempt_on_network(const ProbeCommand& command, Environment environment);

/// Runs git, gh or the task's shell, and names the category of its failure.
Attempt attempt_with_program(const Invocation& invocation);

}  // namespace sandcheck::real
