#include "sim/settings/configuration.hpp"

#include <fmt/format.h>

namespace sandcheck::sim {

const Settings& Configuration::settings(Side side) const {
  static const Settings none;
  const auto& given = side == Side::project ? overrides.preload.project : overrides.preload.managed;
  return given ? *given : none;
}

std::span<const SettingsFile> Configuration::files(Side side) const {
  if (side == Side::managed) return managed_files;
  return user_file ? std::span(&*user_file, 1) : std::span<const SettingsFile>();
}

std::string Configuration::files_listing(Side side, List list, std::string_view entry) const {
  return files_where(side, [&](const Settings& settings) { return settings.contains(list, entry); });
}

std::optional<std::string> platform_note(const Configuration& configuration) {
  if (configuration.overrides.header.platform) return std::nullopt;
  for (const Side side : every<Side>) {
    for (const List list : path_lists) {
      for (const std::string& entry : configuration.settings(side).entries(list)) {
        if (entry.find(":\\") != 1 && entry.find(":/") != 1 && !entry.starts_with("~\\")) continue;
        return fmt::format("`{}` is a Windows path, but was read by Linux's rules: add --platform windows.",
                           entry);
      }
    }
  }
  return std::nullopt;
}

}  // namespace sandcheck::sim
