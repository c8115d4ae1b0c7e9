#pragma once

#include <map>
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
    user_only,
    team_wrapper,
    unknown,      // Copilot ignores these too
    not_modelled  // Copilot honours this one
  };

  Why why = Why::unknown;
  std::string key;        ///< such as `sandbox.gitAuth`
  std::string right_key;  ///< empty if there is none
  Location location;
};

/// Something for which Copilot CLI was seen to drop protection, with its place and remedy. The model has its
/// effect.
struct Rejection {
  Location location;
  std::string cause;  ///< with its consequence
  std::string fix;
  std::string stopped_host;  ///< one that the rejected entries are meant to stop, if they are hosts
};

/// One of Copilot's settings files.
struct SettingsFile {
  std::string path;
  Side side = Side::project;
  Settings settings;
  std::vector<UnusedKey> unused;
  std::vector<Rejection> rejections;
  /// Each key that may bear on what an agent can do and is not modelled, with its value.
  std::map<std::string, std::string> unmodelled;
  std::string managed_key;  ///< one that only managed settings have, if there is one
};

// These two throw BadInput.
SettingsFile parse_settings(std::string_view text, Side side, const std::string& path = {});
SettingsFile read_settings(const std::string& path, Side side);

/// The file that Copilot would read these settings from.
std::string settings_json(const Settings& settings, Side side);

/// One line with the place, the key, what becomes of it and the right key.
std::string to_text(const UnusedKey& unused);
std::string to_text(const Rejection& rejection);
/// A line for each unused key and each rejection.
std::vector<std::string> notes_on(const SettingsFile& file);

}  // namespace sandcheck
