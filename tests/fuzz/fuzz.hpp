#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "model/vocabulary/bad_input.hpp"

namespace sandcheck::fuzzing {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// A `load` step would open whatever file the fuzzer makes up.
inline bool may_load(std::string_view text) {
  const auto same_letter = [](char left, char right) { return same_word({&left, 1}, {&right, 1}); };
  return !std::ranges::search(text, std::string_view("load"), same_letter).empty();
}

/// The text is either refused as BadInput, or prints as a text that reads back and prints the same. Anything
/// else escapes, and stops the fuzzer.
template <class Reprint>
void require_round_trip(std::string_view text, const Reprint& reprint) {
  std::string printed;
  try {
    printed = reprint(text);
  } catch (const BadInput&) {
    return;
  }
  try {
    if (reprint(printed) != printed) throw std::logic_error("this reads back as something else:\n" + printed);
  } catch (const BadInput& error) {
    // Quotes and spelt-out names can take a text that was at a limit past it.
    if (!error.cause().starts_with("past the limit")) throw;
  }
}

}  // namespace sandcheck::fuzzing
