#include "model/vocabulary/header.hpp"

namespace sandcheck {

Options options_of(const Header& header) {
  Options options = options_of(profile_of(header));
  for (const auto& [option, value] : header.options) options.*facts_of(option).field = value;
  return options;
}

Header overridden(Header header, const Header& flags) {
  if (flags.profile) header.profile = flags.profile;
  if (flags.platform) header.platform = flags.platform;
  if (flags.home) header.home = flags.home;
  if (flags.workspace) header.workspace = flags.workspace;
  if (flags.cwd) header.cwd = flags.cwd;
  for (const auto& [option, value] : flags.options) header.options[option] = value;
  return header;
}

}  // namespace sandcheck
