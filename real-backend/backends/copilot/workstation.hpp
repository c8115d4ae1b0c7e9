#pragma once

#include <string>
#include <vector>

#include "real-backend/lab/stage.hpp"

namespace sandcheck::real {

/// The machine as Copilot sees it: its home with the saved settings, an /etc of its own with the managed
/// file, and a PATH from which bubblewrap can go missing. All of it lies in the stage's private folder.
class Workstation {
 public:
  Workstation(Stage& stage, std::string copilot, std::string model_url);

  /// As on the day Copilot was installed, with the stage's present project.
  void reset() const;

  /// Copilot itself may have written these.
  [[nodiscard]] Settings saved_settings() const;
  void save_settings(const Settings& settings) const;
  void write_managed_file(std::string_view text) const;
  void set_bubblewrap(bool installed) const;

  /// Copilot with these flags: offline, with the scripted model and the lab's synthetic credentials.
  [[nodiscard]] Invocation command(const std::vector<std::string>& flags) const;
  /// The same for a terminal, with the workstation's /etc and PATH, in namespaces that end with it.
  [[nodiscard]] Invocation launch(const std::vector<std::string>& flags) const;

  /// The shell command that runs the probe and keeps a copy of its output, which Copilot withholds while a
  /// prompt is open, and otherwise censors.
  static std::string probe_line(const ProbeCommand& command);
  /// Takes that copy; empty if the probe did not run.
  [[nodiscard]] Finished take_probe_output(const std::string& session_id) const;

 private:
  void make_own_etc() const;
  void make_project() const;

  Stage* stage_;
  std::string copilot_;
  std::string model_url_;
  std::string etc_;
  std::string copilot_home_;
  std::string bubblewrap_;
};

}  // namespace sandcheck::real
