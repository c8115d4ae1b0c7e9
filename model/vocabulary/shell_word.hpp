#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace sandcheck {

/// The text as one word of a POSIX shell. It is all here, since the probe program links no library of ours.
inline std::string shell_word(std::string_view text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("/._-:").find(letter) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

}  // namespace sandcheck
