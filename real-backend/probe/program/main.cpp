#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "real-backend/probe/live_probe.hpp"

int main(int count, char** words) {
  using namespace sandcheck::real;
  std::signal(SIGPIPE, SIG_IGN);
  try {
    const std::vector<std::string> arguments(words + 1, words + count);
    if (arguments.size() == 1 && arguments.front() == serve_argument) {
      serve_commands(Descriptor(STDIN_FILENO));
      return 0;
    }
    if (const auto command = ProbeCommand::from(arguments)) {
      const Finished finished = run_probe(*command, inherited_environment());
      write_all(Descriptor(STDOUT_FILENO), finished.output);
      return finished.status.value_or(static_cast<int>(ProbeStatus::broken));
    }
    std::fputs("usage: probe ACTION ID TARGET [DETAIL] [--no-proxy]\n", stderr);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
  }
  return static_cast<int>(ProbeStatus::broken);
}
