#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "model/vocabulary/words.hpp"

namespace sandcheck {

/// A place in the user's input. Lines and columns count from 1; 0 and an empty file mean unknown.
struct Location {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// "file:line:column", as far as it is known.
std::string to_text(const Location& location);

/// Input that the user must mend. `what()` is the whole message.
class BadInput : public std::runtime_error {
 public:
  BadInput(Location location, std::string cause, std::string fix = {});

  [[nodiscard]] const Location& location() const { return location_; }
  [[nodiscard]] const std::string& cause() const { return cause_; }
  [[nodiscard]] const std::string& fix() const { return fix_; }

 private:
  Location location_;
  std::string cause_;
  std::string fix_;
};

/// The value that `text` names. `what` is the kind of word, such as "switch".
template <Worded Enum>
Enum require_word(std::string_view text, std::string_view what, const Location& location = {}) {
  if (const auto value = from_word<Enum>(text)) return *value;
  throw BadInput(location, "unknown " + std::string(what) + " `" + std::string(text) + "`",
                 suggestion(text, words<Enum>));
}

}  // namespace sandcheck
