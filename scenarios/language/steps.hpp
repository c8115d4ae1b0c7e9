#pragma once

#include "scenarios/language/scenario.hpp"
#include "scenarios/language/words.hpp"

namespace sandcheck::language {

/// The words that begin a line. Any other word there is a session's name.
SANDCHECK_WORDS(Opening, scenario, profile, platform, option, home, workspace, cwd, project, managed,
                sandbox_command, host, link, start, sessions, vary, probe, require, always, never, sometimes,
                after)
constexpr auto words_of(Opening /*tag*/) {
  return names_but<Opening>({{Opening::sandbox_command, "/sandbox"}});
}
enum class LineKind : std::uint8_t { title, header, step, bound };

/// A `bound` belongs in a universe.
constexpr LineKind kind_of(Opening opening) {
  using enum Opening;
  using enum LineKind;
  struct Row {
    Opening id;
    LineKind kind;
  };
  // clang-format off
  constexpr auto table = table_of<Row>({
      {scenario, title},
      {profile, header}, {platform, header}, {option, header}, {home, header}, {workspace, header}, {cwd, header},
      {project, step}, {managed, step}, {sandbox_command, step}, {host, step}, {link, step}, {start, step},
      {sessions, bound}, {vary, bound}, {probe, bound}, {require, bound},
      {always, bound}, {never, bound}, {sometimes, bound}, {after, bound}});
  // clang-format on
  return table[index_of(opening)].kind;
}

/// A `load` comes back without its file's contents.
Step read_step(Words& words);
/// A step that leaves its session unnamed, as `after` has it.
Step read_unnamed_step(Words& words);
/// Takes a step that a universe has only if it says `vary` of it, if one comes next.
std::optional<Step> accept_optional_step(Words& words);
/// Whether it may follow a session's name.
bool is_session_word(std::string_view text);
Operation read_operation(Words& words);
Launch read_launch(Words& words);
/// `fail-closed` is refused on the project's side.
Switch read_switch(Words& words, Side side);

/// Reads `=> OUTCOME`, if it comes next, and refuses an outcome that the verb never gives.
std::optional<Answer> read_expectation(Words& words, Verb verb);
Outcome read_outcome(Words& words, Verb verb);

}  // namespace sandcheck::language
