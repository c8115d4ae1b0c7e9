#pragma once

#include <set>
#include <string>
#include <vector>

#include "real-backend/backends/copilot/probe_kit.hpp"
#include "real-backend/lab/stage.hpp"

namespace sandcheck::real {

/// What a launch prints when Copilot has exited. What it left running lives on until the launch is ended.
inline constexpr std::string_view exit_notice = "[Copilot has exited]";

/// The machine as Copilot sees it: its home with the saved settings, an /etc of its own with the managed
/// file, and a PATH from which bubblewrap can go missing. All of it lies in the stage's private folder.
class Workstation {
 public:
  Workstation(Stage& stage, const std::string& copilot, std::string model_url);

  /// As on the day Copilot was installed, with the stage's present project and the servers that it calls on.
  void reset() const;

  [[nodiscard]] const ProbeKit& kit() const { return kit_; }

  /// It is, unless the scenario needs `web_fetch`. Copilot then tries to sign in, and the lab turns it down.
  [[nodiscard]] bool is_in_offline_mode() const;

  /// Copilot itself may have written these.
  [[nodiscard]] Settings saved_settings() const;
  void save_settings(const Settings& settings) const;
  void write_managed_file(std::string_view text) const;
  void set_bubblewrap(bool installed) const;

  /// The ids of the conversations that Copilot keeps.
  [[nodiscard]] std::set<std::string> conversations() const;
  /// How often its processes have read the managed settings, by their logs.
  [[nodiscard]] std::size_t managed_readings() const;
  /// Makes a file for the language server, in the folder that fewest policies keep Copilot from reading.
  [[nodiscard]] std::string source_file() const;

  /// Copilot with these flags: signed out, with the scripted model and the lab's synthetic credentials.
  [[nodiscard]] Invocation command(const std::vector<std::string>& flags) const;
  /// The same for a terminal, with the workstation's /etc and PATH, in namespaces of its own.
  [[nodiscard]] Invocation launch(const std::vector<std::string>& flags) const;

 private:
  void make_own_etc() const;

  Stage* stage_;
  std::string copilot_;
  std::string model_url_;
  std::string etc_;
  std::string copilot_home_;
  std::string bubblewrap_;
  ProbeKit kit_;
};

}  // namespace sandcheck::real
