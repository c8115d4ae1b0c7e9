#pragma once

#include <string>
#include <tuple>

#include "real-backend/probe/command.hpp"

namespace sandcheck::real {

/// Where Copilot finds the kit. Every sandbox of Copilot's can read /etc, so this needs no grant that a user
/// would not have.
inline constexpr std::string_view kit_in_etc = "/etc/sandcheck";

/// The scripts through which Copilot's shells and servers run the probe, and the pipe on which they report.
/// Copilot itself withholds a command's output while a prompt is open, and otherwise censors it.
class ProbeKit {
 public:
  /// `folder` is the one that Copilot sees as `kit_in_etc`.
  explicit ProbeKit(std::string folder);

  /// The command line for Copilot's shell.
  static std::string shell_command(const ProbeCommand& command);
  /// Leaves the command for the next server or detached shell that is called on, and drops old reports.
  void post(const ProbeCommand& command) const;

  /// The last report since this was last called; empty if none came, also within `patience`.
  [[nodiscard]] Finished take_report(Milliseconds patience = {}) const;

  // The texts of Copilot's mcp-config.json and lsp-config.json.
  static std::string mcp_configuration();
  static std::string lsp_configuration();

  /// The command line of a shell with a new name. It reports once as soon as it listens.
  [[nodiscard]] std::string listening_shell(const std::string& name) const;
  /// Has that shell run what was posted. False if it is gone.
  [[nodiscard]] bool call_on(const std::string& name) const { return tell(name, "run\n"); }
  void dismiss(const std::string& name) const { std::ignore = tell(name, "end\n"); }

 private:
  [[nodiscard]] bool tell(const std::string& name, std::string_view line) const;

  std::string folder_;
  Descriptor reports_;
};

}  // namespace sandcheck::real
