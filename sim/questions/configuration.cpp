#include "sim/questions/configuration.hpp"

namespace sandcheck::sim {

std::span<const SettingsFile> Configuration::files(Side side) const {
  if (side == Side::managed) return managed_files;
  return user_file ? std::span(&*user_file, 1) : std::span<const SettingsFile>();
}

std::string Configuration::files_listing(Side side, List list, std::string_view entry) const {
  return files_where(side, [&](const Settings& settings) { return settings.contains(list, entry); });
}

}  // namespace sandcheck::sim
