#include "model/vocabulary/bad_input.hpp"

#include <fmt/format.h>

#include <utility>

namespace sandcheck {
namespace {

std::string whole_message(const Location& location, const std::string& cause, const std::string& fix) {
  const std::string place = to_text(location);
  return fmt::format("{}{}{}{}{}", place, place.empty() ? "" : ": ", cause, fix.empty() ? "" : "; ", fix);
}

}  // namespace

std::string to_text(const Location& location) {
  if (location.file.empty() || location.line == 0) return location.file;
  if (location.column == 0) return fmt::format("{}:{}", location.file, location.line);
  return fmt::format("{}:{}:{}", location.file, location.line, location.column);
}

BadInput::BadInput(Location location, std::string cause, std::string fix)
    : std::runtime_error(whole_message(location, cause, fix)),
      location_(std::move(location)),
      cause_(std::move(cause)),
      fix_(std::move(fix)) {}

}  // namespace sandcheck
