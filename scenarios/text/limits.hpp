#pragma once

#include <cstddef>
#include <string_view>

#include "model/vocabulary/bad_input.hpp"

namespace sandcheck {

/// A bound on input, far above real use.
struct Limit {
  std::size_t most;
  std::string_view of_what;
};

namespace limits {
inline constexpr Limit file_bytes{std::size_t{256} << 20U, "bytes in a file"};
inline constexpr Limit settings_bytes{std::size_t{8} << 20U, "bytes in a settings file"};
inline constexpr Limit lines{4'000'000, "lines in a file"};
inline constexpr Limit line_bytes{65'536, "bytes in a line"};
inline constexpr Limit entry_bytes{8'192, "bytes in a path or host"};
inline constexpr Limit list_entries{10'000, "entries in a list"};
inline constexpr Limit unused_keys{500, "unknown keys in a settings file"};
inline constexpr Limit nesting{100, "levels of nesting"};
inline constexpr Limit links{500, "links in a scenario"};
inline constexpr Limit session_names{1'000, "session names in a scenario"};
inline constexpr Limit sessions{64, "sessions in a universe"};
inline constexpr Limit varied{1'000, "`vary` lines"};
inline constexpr Limit probes{1'000, "`probe` lines"};
inline constexpr Limit claims{1'000, "properties in a universe"};
}  // namespace limits

inline BadInput past_limit(const Limit& limit, Location location) {
  return {std::move(location), "past the limit of " + counted(limit.most, limit.of_what, limit.of_what)};
}

}  // namespace sandcheck
