#include "model/vocabulary/header.hpp"

namespace sandcheck {

Header overridden(Header header, const Header& flags) {
  if (flags.profile) header.profile = flags.profile;
  if (flags.platform) header.platform = flags.platform;
  if (flags.home) header.home = flags.home;
  if (flags.workspace) header.workspace = flags.workspace;
  if (flags.cwd) header.cwd = flags.cwd;
  for (const auto& [option, value] : flags.options) header.options.insert_or_assign(option, value);
  return header;
}

}  // namespace sandcheck
