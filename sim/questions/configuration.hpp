#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenarios/language/scenario.hpp"
#include "scenarios/settings/settings_file.hpp"

namespace sandcheck::sim {

/// The settings files that `explain` and `audit` are asked about.
struct Configuration {
  Overrides overrides;  ///< its preload is these files, the managed ones merged
  std::optional<SettingsFile> user_file;
  std::vector<SettingsFile> managed_files;

  /// Empty where no file was given.
  [[nodiscard]] const Settings& settings(Side side) const { return overrides.preload.settings(side); }
  [[nodiscard]] std::span<const SettingsFile> files(Side side) const {
    if (side == Side::managed) return managed_files;
    return user_file ? std::span(&*user_file, 1) : std::span<const SettingsFile>();
  }

  /// The paths of one side's files whose settings pass a test, separated by commas.
  template <class Test>
  [[nodiscard]] std::string files_where(Side side, const Test& test) const {
    std::string paths;
    for (const SettingsFile& file : files(side)) {
      if (test(file.settings)) paths += (paths.empty() ? "" : ", ") + file.path;
    }
    return paths;
  }
  [[nodiscard]] std::string files_listing(Side side, List list, std::string_view entry) const {
    return files_where(side, [&](const Settings& settings) { return settings.contains(list, entry); });
  }
};

}  // namespace sandcheck::sim
