#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/vocabulary/options.hpp"

namespace sandcheck {

// Not plain `linux`, which compilers may define as a macro.
SANDCHECK_WORDS(Platform, linux_os, macos, windows)
constexpr auto words_of(Platform /*tag*/) { return names_but<Platform>({{Platform::linux_os, "linux"}}); }

/// The header lines of a file, or the flags that stand for them: only what was said.
struct Header {
  std::optional<std::string> profile;  ///< the name of one in model/profiles
  std::optional<Platform> platform;
  std::map<Option, OptionValue> options;
  std::optional<std::string> home;
  std::optional<std::string> workspace;
  std::optional<std::string> cwd;

  bool operator==(const Header&) const = default;
};

inline Platform platform_of(const Header& header) { return header.platform.value_or(Platform::linux_os); }

/// `header`, with whatever `flags` says in its place.
inline Header overridden(Header header, const Header& flags) {
  if (flags.profile) header.profile = flags.profile;
  if (flags.platform) header.platform = flags.platform;
  if (flags.home) header.home = flags.home;
  if (flags.workspace) header.workspace = flags.workspace;
  if (flags.cwd) header.cwd = flags.cwd;
  for (const auto& [option, value] : flags.options) header.options.insert_or_assign(option, value);
  return header;
}

inline Header with_value(Header header, OptionValue value) {
  header.options.insert_or_assign(value.option, value);
  return header;
}

}  // namespace sandcheck
