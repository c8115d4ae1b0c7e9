#pragma once

#include <map>
#include <optional>
#include <string>

#include <vector>
#include "model/vocabulary/options.hpp"

namespace sandcheck {

// Not plain `linux`, which compilers may define as a macro.
enum class Platform : std::uint8_t { linux_os, macos, windows };
constexpr auto words_of(Platform /*tag*/) { return word_list("linux", "macos", "windows"); }

/// The header lines of a file, or the flags that stand for them: only what was said.
struct Header {
  std::optional<Profile> profile;
  std::optional<Platform> platform;
  std::map<Option, bool> options;
  std::optional<std::string> home;
  std::optional<std::string> workspace;
  std::optional<std::string> cwd;

  bool operator==(const Header&) const = default;
};

inline Profile profile_of(const Header& header) { return header.profile.value_or(Profile::app); }
inline Platform platform_of(const Header& header) { return header.platform.value_or(Platform::linux_os); }
Options options_of(const Header& header);

/// `header`, with whatever `flags` says in its place.
Header overridden(Header header, const Header& flags);

/// `header` with the other value of an option.
Header with_other_value(Header header, Option option);
/// "grant-in-deny denied".
std::string option_text(const Header& header, Option option);
/// The options that `header` leaves as documented, where Copilot CLI was seen to have the other value.
std::vector<Option> options_seen_otherwise(const Header& header);

}  // namespace sandcheck
