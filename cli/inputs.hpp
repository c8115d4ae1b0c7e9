#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "scenarios/language/parse.hpp"
#include "scenarios/settings/settings_file.hpp"

namespace sandcheck::cli {

struct Inputs {
  Overrides overrides;
  std::optional<SettingsFile> settings;
  std::vector<SettingsFile> managed;
  Notes notes;  ///< on what in those files has no effect
};

/// Only `cli` knows what becomes of a file that Copilot rejects, so that is the profile for one unless a flag
/// names another.
void heed_rejections(Inputs& inputs);

/// The flags that say which design, project and settings a command is about.
class InputFlags {
 public:
  /// `--profile`, `--platform`, `--option`, `--home`, `--workspace`, `--cwd`, `--settings` and `--managed`.
  void declare(Flags& flags);
  [[nodiscard]] Inputs read() const;

 private:
  Header header_;
  std::vector<std::string> options_;
  std::optional<std::string> settings_;
  std::vector<std::string> managed_;
};

/// `--jobs`.
class JobsFlag {
 public:
  void declare(Flags& flags);
  [[nodiscard]] unsigned count() const;

 private:
  std::optional<std::uint64_t> jobs_;
};

/// Takes in one `NAME=VALUE`.
void set_option(Header& header, std::string_view assignment);

}  // namespace sandcheck::cli
