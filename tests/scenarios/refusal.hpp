#pragma once

#include <string>

#include "model/vocabulary/bad_input.hpp"

namespace sandcheck::testing {

/// The message with which `read` refuses its input.
template <class Read>
std::string refusal_of(const Read& read) {
  try {
    static_cast<void>(read());
  } catch (const BadInput& error) {
    return error.what();
  }
  return "it was accepted";
}

struct BadCase {
  std::string text;
  std::string place;
  std::string cause;
};

}  // namespace sandcheck::testing
