#include "model/vocabulary/options.hpp"

#include <fmt/format.h>

namespace sandcheck {

const OptionFacts& facts_of(Option option) {
  using enum Mark;
  // clang-format off
  static constexpr std::array<OptionFacts, count_of<Option>> table{{
      {&Options::command_saves_default, {"session", "saved"}, true, {documented, documented}, false,
       "Does /sandbox in a session also write the saved default?"},
      {&Options::command_reloads, {"no", "yes"}, true, {assumed, observed}, false,
       "Does /sandbox on load the saved policy?"},
      {&Options::restart_drops_choice, {"kept", "dropped"}, true, {documented, assumed}, false,
       "Does a session's own on or off survive a restart?"},
      {&Options::off_opts_out, {"refused", "opt-out"}, true, {documented, documented}, false,
       "What does /sandbox off do when the enterprise requires the sandbox?"},
      {&Options::declines_broken_host, {"fail", "decline"}, true, {documented, documented}, false,
       "What happens on a host that cannot sandbox?"},
      {&Options::grants_cwd_only, {"whole", "cwd"}, true, {documented, documented}, false,
       "What is writable when the working directory is a subfolder?"},
      {&Options::restart_keeps_switch, {"reread", "kept"}, false, {assumed, observed}, false,
       "Does a restart follow a changed default?"},
      {&Options::ban_spares_opt_out, {"yes", "no"}, false, {assumed, assumed}, false,
       "Does a new ban on bypass end an existing opt-out?"},
      {&Options::grant_beats_denial, {"denied", "granted"}, false, {documented, documented}, true,
       "Who wins when a grant lies inside a denied folder?"},
      {&Options::ignores_managed_readonly, {"filters", "ignored"}, false, {documented, documented}, false,
       "Does a managed read-only list drop the user's read-only entries?"},
  }};
  // clang-format on
  return table[index_of(option)];
}

Options options_of(Profile profile) {
  Options options;
  for (const Option option : every<Option>) {
    options.*facts_of(option).field = profile == Profile::cli && facts_of(option).cli_value;
  }
  return options;
}

bool require_value(Option option, std::string_view text, const Location& location) {
  const auto& values = facts_of(option).values;
  if (same_word(text, values[0])) return false;
  if (same_word(text, values[1])) return true;
  throw BadInput(location, fmt::format("option `{}` has no value `{}`", word(option), text),
                 suggestion(text, values));
}

}  // namespace sandcheck
