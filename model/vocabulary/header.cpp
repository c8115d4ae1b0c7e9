#include "model/vocabulary/header.hpp"
#include <fmt/format.h>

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

Header with_other_value(Header header, Option option) {
  const bool value = value_of(options_of(header), option);
  header.options[option] = !value;
  return header;
}

std::string option_text(const Header& header, Option option) {
  return fmt::format("{} {}", word(option), value_word(option, value_of(options_of(header), option)));
}

std::vector<Option> options_seen_otherwise(const Header& header) {
  std::vector<Option> options;
  for (const Option option : every<Option>) {
    if (facts_of(option).observed_differs && !header.options.contains(option)) options.push_back(option);
  }
  return options;
}

}  // namespace sandcheck
