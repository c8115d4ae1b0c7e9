#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/vocabulary/operation.hpp"
#include "real-backend/os/process.hpp"

namespace sandcheck::real {

/// One attempt at an operation. Its paths are the lab's real ones, valid inside a sandbox and outside.
///
/// | action  | target                    | detail                                   |
/// |---------|---------------------------|------------------------------------------|
/// | read    | a file, to print          |                                          |
/// | write   | a file, to append `id` to | `creates_file`, if there is none yet     |
/// | stat    | a file, to print its size |                                          |
/// | rename  | a path                    | the path that it changes places with     |
/// | delete  | a file, to remove         |                                          |
/// | connect | a host, to ask on port 80 | its address, dialled if there is no proxy |
/// | git, gh | the program               | if any, GitHub's address, to dial first   |
/// | token   | the file of the credential helper |                                  |
/// | task    | a folder with sources     |                                          |
struct ProbeCommand {
  Action action = Action::read;
  std::string id;  ///< of this attempt alone
  std::string target;
  std::string detail;
  bool ignores_proxy = false;
  bool is_task = false;  ///< in place of a `write`, a commit and a small build

  /// What follows the probe program on a command line.
  [[nodiscard]] std::vector<std::string> arguments() const;
  static std::optional<ProbeCommand> from(std::span<const std::string> arguments);

  /// Whether it starts other programs, and so needs the system's folders.
  [[nodiscard]] bool starts_programs() const;
  [[nodiscard]] bool uses_network() const { return sandcheck::uses_network(action); }
  [[nodiscard]] bool needs_environment() const { return is_task || !touches_files(action); }
};

inline constexpr std::string_view creates_file = "create";

/// Names a Unix socket. The probe then offers it as a proxy on the loopback of its own network.
inline constexpr const char* proxy_socket_variable = "SANDCHECK_PROXY_SOCKET";

/// The probe's exit status. `broken` means that it could not even try.
enum class ProbeStatus : std::uint8_t { succeeded = 0, failed = 1, broken = 2 };

/// The probe's last line of output, which proves that it ran.
struct ProbeReport {
  ProbeStatus status = ProbeStatus::broken;
  std::string error;  ///< the category, such as "permission denied"
};

std::string report_line(const ProbeCommand& command, const ProbeReport& report);
/// Looks for this attempt's report in output that may hold anything else.
std::optional<ProbeReport> find_report(const ProbeCommand& command, std::string_view output);

/// Does in this process just what the probe program does.
Finished run_probe(const ProbeCommand& command, const Environment& environment);

}  // namespace sandcheck::real
