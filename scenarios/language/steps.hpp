#pragma once

#include <span>

#include "scenarios/language/words.hpp"
#include "scenarios/scenario.hpp"

namespace sandcheck::language {

/// The words that begin a line. Any other word there is a session's name.
enum class Opening : std::uint8_t {
  scenario,
  profile,
  platform,
  option,
  home,
  workspace,
  cwd,
  project,
  managed,
  sandbox_command,
  host,
  link,
  start,
  sessions,
  vary,
  probe,
  require,
  always,
  never,
  sometimes,
  after
};
constexpr auto words_of(Opening /*tag*/) {
  return word_list("scenario", "profile", "platform", "option", "home", "workspace", "cwd", "project",
                   "managed", "/sandbox", "host", "link", "start", "sessions", "vary", "probe", "require",
                   "always", "never", "sometimes", "after");
}
constexpr bool opens_header(Opening opening) {
  return opening >= Opening::profile && opening <= Opening::cwd;
}
constexpr bool opens_universe_line(Opening opening) { return opening >= Opening::sessions; }

/// A `load` comes back without its file's contents.
Step read_step(Words& words);
/// A step that leaves its session unnamed, as `after` has it.
Step read_unnamed_step(Words& words);
Operation read_operation(Words& words);
Launch read_launch(Words& words);
/// `fail-closed` is refused on the project's side.
Switch read_switch(Words& words, Side side);

/// Reads `=> OUTCOME`, if it comes next, and refuses an outcome that the verb never gives.
std::optional<Answer> read_expectation(Words& words, Verb verb);
Outcome read_outcome(Words& words, Verb verb);

}  // namespace sandcheck::language
