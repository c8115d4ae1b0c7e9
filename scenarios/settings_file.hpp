#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/vocabulary/bad_input.hpp"
#include "model/vocabulary/settings.hpp"

namespace sandcheck {

/// A key of the file that has no effect in the model.
struct UnusedKey {
  enum class Why : std::uint8_t {
    former,
    misplaced,
    misspelt,
    managed_only,
    unknown,      // Copilot ignores these too
    not_modelled  // Copilot honours this one
  };

  Why why = Why::unknown;
  std::string key;        ///< such as `sandbox.gitAuth`
  std::string right_key;  ///< empty if there is none
  Location location;
  std::string value;  ///< the same text for equal values, however the file lays them out
};

/// One of Copilot's settings files.
struct SettingsFile {
  std::string path;
  Side side = Side::project;
  Settings settings;
  std::vector<UnusedKey> unused;
};

// These two throw BadInput.
SettingsFile parse_settings(std::string_view text, Side side, const std::string& path = {});
SettingsFile read_settings(const std::string& path, Side side);

/// The file that Copilot would read these settings from.
std::string settings_json(const Settings& settings);

/// The whole key, such as `sandbox.auth.git`.
std::string_view key_of(Switch key);
std::string_view key_of(List list);

/// One line with the place, the key, what becomes of it and the right key.
std::string to_text(const UnusedKey& unused);

}  // namespace sandcheck
