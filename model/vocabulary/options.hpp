#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/vocabulary/bad_input.hpp"
#include "model/vocabulary/outcome.hpp"

namespace sandcheck {

enum class Profile : std::uint8_t { app, cli };
constexpr auto words_of(Profile /*tag*/) { return word_list("app", "cli"); }

enum class Option : std::uint8_t {
  command_scope,
  command_reloads,
  choice_on_restart,
  off_when_required,
  broken_host,
  workspace_grant,
  default_on_restart,
  ban_revokes_opt_out,
  grant_in_deny,
  managed_readonly
};
constexpr auto words_of(Option /*tag*/) {
  return word_list("command-scope", "command-reloads", "choice-on-restart", "off-when-required",
                   "broken-host", "workspace-grant", "default-on-restart", "ban-revokes-opt-out",
                   "grant-in-deny", "managed-readonly");
}

/// The design under study. Each option has two values; `false` is the one that the app has.
struct Options {
  bool command_saves_default = false;
  bool command_reloads = false;
  bool restart_drops_choice = false;
  bool off_opts_out = false;
  bool declines_broken_host = false;
  bool grants_cwd_only = false;
  bool restart_keeps_switch = false;
  bool ban_spares_opt_out = false;
  bool grant_beats_denial = false;
  bool ignores_managed_readonly = false;

  bool operator==(const Options&) const = default;
};

struct OptionFacts {
  bool Options::* field;
  std::array<std::string_view, 2> values;  ///< the words for `false` and `true`
  bool cli_value;
  std::array<Mark, count_of<Profile>> marks;  ///< of each profile's value
  bool observed_differs;                      ///< Copilot CLI was seen to have the other value
  std::string_view question;
};

const OptionFacts& facts_of(Option option);
Options options_of(Profile profile);

inline bool value_of(const Options& options, Option option) { return options.*facts_of(option).field; }
inline std::string_view value_word(Option option, bool value) {
  return facts_of(option).values[value ? 1 : 0];
}
bool require_value(Option option, std::string_view text, const Location& location = {});

}  // namespace sandcheck
