#pragma once

#include "model/vocabulary/outcome.hpp"

// The table of steps. The parser, printer, search, generator, cards and adapter protocol all read it.

namespace sandcheck {

SANDCHECK_WORDS(Verb, set_switch, add, remove, load, malformed, well_formed, empty_list, unset_switch,
                unset_list, set_source, undetermined, resolved, clear, set_host, link, missing, show_default,
                start, restart, sandbox_on, sandbox_off, close, resume, re_enable, retry, cancel, run_once,
                disable_sandbox, end, allow_path, session_on, session_off, add_dir, new_conversation, detach,
                operate, status, prompt, history)

/// What a step's line names: `project` or `managed`, only `managed`, nothing, or a session.
enum class Owner : std::uint8_t { either_side, managed_side, machine, session };

/// What a step is there to change. An observation changes `nothing`.
enum class Part : std::uint8_t {
  one_switch,
  one_entry,
  whole_list,
  whole_file,
  syntax,
  source,
  determination,
  all_managed,
  host,
  fixtures,
  process,
  session,
  prompt,
  nothing
};

/// Whether the user types into the session for a step. An open prompt shows the status unasked.
enum class Typing : std::uint8_t { other, typed, typed_unless_prompting };

/// An argument of a step.
SANDCHECK_WORDS(Slot, key, on, list, entry, path, target, source, host, launch, operation)

/// A step's keyword, which may be several words or none, and its arguments.
struct Form {
  constexpr Form() = default;
  /// From a text such as "add <list> <entry>".
  constexpr Form(const char* text) : keyword(text) {
    for (std::string_view rest = keyword; rest.find('<') != std::string_view::npos;) {
      rest.remove_prefix(rest.find('<') + 1);
      slots_.at(count_++) = every<Slot>.at(std::ranges::find(words<Slot>, rest.substr(0, rest.find('>'))) -
                                           words<Slot>.begin());
    }
    keyword = keyword.starts_with('<') ? "" : keyword.substr(0, keyword.find(" <"));
  }

  [[nodiscard]] constexpr std::span<const Slot> slots() const { return {slots_.data(), count_}; }

  std::string_view keyword;

 private:
  std::array<Slot, 2> slots_{};
  std::size_t count_ = 0;
};

struct VerbFacts {
  Verb id;
  Owner owner;
  Form form;
  Part part;
  Typing typing;
  std::span<const std::string_view> outcomes;
  std::string_view card;  ///< what a tester does, with the blanks that reports/cards/instructions.cpp fills
  std::string_view cli_keyword;  ///< if Copilot CLI has another; the language takes both
  bool is_optional = false;      ///< a universe has it only if it says `vary` of it
};

template <Outcome... Outcomes>
inline constexpr std::array gives{word(Outcomes)...};

// clang-format off
inline constexpr auto verb_table = [] {
  using enum Typing;
  using enum Outcome;
  using enum Owner;
  return table_of<VerbFacts>({
    {Verb::set_switch,      either_side,  "<key> <on>",            Part::one_switch,    other, gives<ok>, "{place}, {setting}.{wait}"},
    {Verb::add,             either_side,  "add <list> <entry>",    Part::one_entry,     other, gives<ok>, "{place}, add this to {list}.{wait}"},
    {Verb::remove,          either_side,  "remove <list> <entry>", Part::one_entry,     other, gives<ok>, "{place}, remove this from {list}.{wait}"},
    {Verb::load,            either_side,  "load <path>",           Part::whole_file,    other, gives<ok>, "{place}, replace everything with that file.{wait}"},
    {Verb::malformed,       either_side,  "malformed",             Part::syntax,        other, gives<ok>, "{place}, make a slip that Copilot rejects, such as a comment in a managed file.{wait}"},
    {Verb::well_formed,     either_side,  "well-formed",           Part::syntax,        other, gives<ok>, "{place}, mend that slip.{wait}"},
    {Verb::empty_list,      managed_side, "empty <list>",          Part::whole_list,    other, gives<ok>, "{place}, set {list} to [].{wait}"},
    {Verb::unset_switch,    managed_side, "unset <key>",           Part::one_switch,    other, gives<ok>, "{place}, delete {key}.{wait}"},
    {Verb::unset_list,      managed_side, "unset <list>",          Part::whole_list,    other, gives<ok>, "{place}, delete {list}.{wait}"},
    {Verb::set_source,      managed_side, "source <source>",       Part::source,        other, gives<ok>, "Deliver the managed settings from the {source}."},
    {Verb::undetermined,    managed_side, "undetermined",          Part::determination, other, gives<ok>, "Keep Copilot from finding out the managed settings, or write skip."},
    {Verb::resolved,        managed_side, "resolved",              Part::determination, other, gives<ok>, "Let Copilot find out the managed settings again."},
    {Verb::clear,           managed_side, "clear",                 Part::all_managed,   other, gives<ok>, "{place}, delete everything.{wait}"},
    {Verb::set_host,        machine,      "host <host>",           Part::host,          other, gives<ok>, "{host}"},
    {Verb::link,            machine,      "link <path> <target>",  Part::fixtures,      other, gives<ok>, "The fixture script has made this link. Check it."},
    {Verb::missing,         machine,      "missing <path>",        Part::fixtures,      other, gives<ok>, "The fixture script has not made this path. Check that."},
    {Verb::show_default,    machine,      "project sandbox",       Part::nothing,       other, gives<on, off>, "Look at {key} in the saved settings. Write on or off."},
    {Verb::start,           session,      "start <launch>",        Part::process,       other, gives<ok, refused, blocked>},
    {Verb::restart,         session,      "/restart-session",      Part::process,       typed, gives<ok, refused, blocked>, "In session {session}, type this.", "/restart"},
    {Verb::sandbox_on,      session,      "/sandbox on",           Part::session,       typed, gives<ok, refused>, "In session {session}, type this.", "/sandbox enable"},
    {Verb::sandbox_off,     session,      "/sandbox off",          Part::session,       typed, gives<ok, refused>, "In session {session}, type this.", "/sandbox disable"},
    {Verb::close,           session,      "close",                 Part::session,       other, gives<ok, refused>, "Close session {session}, without deleting it."},
    {Verb::resume,          session,      "resume",                Part::process,       other, gives<ok, refused, blocked>, "Open the closed session {session} again."},
    {Verb::re_enable,       session,      "re-enable",             Part::session,       other, gives<ok, refused>, "In session {session}, choose to enable the sandbox again."},
    {Verb::retry,           session,      "retry",                 Part::session,       other, gives<ok, refused, unavailable>, "In session {session}, choose to retry the sandbox."},
    // `allow` is the fault `cancel-runs`.
    {Verb::cancel,          session,      "cancel",                Part::prompt,        other, gives<ok, refused, allow>, "In session {session}, cancel the open prompt."},
    {Verb::run_once,        session,      "run-once",              Part::prompt,        other, gives<allow, refused, blocked>,
        "In session {session}, at the open prompt choose to run it once outside the sandbox. Write allow if the denied command now has its effect."},
    {Verb::disable_sandbox, session,      "disable-sandbox",       Part::prompt,        other, gives<allow, refused, blocked>,
        "In session {session}, at the open prompt choose to disable the sandbox for the session. Write allow if the denied command now has its effect."},
    {Verb::end,             session,      "end",                   Part::session,       other, gives<ok, refused>, "Delete session {session}."},
    {Verb::allow_path,      session,      "allow-path",            Part::prompt,        other, gives<allow, deny, refused, unavailable, blocked, unspecified>,
        "In session {session}, at the open prompt choose to add the path and retry. Write allow if the denied command now has its effect.", "", true},
    {Verb::session_on,      session,      "/sandbox on session",   Part::session,       typed, gives<ok, refused>, "In session {session}, type this.", "/sandbox enable session", true},
    {Verb::session_off,     session,      "/sandbox off session",  Part::session,       typed, gives<ok, refused, unspecified>, "In session {session}, type this.", "/sandbox disable session", true},
    {Verb::add_dir,         session,      "/add-dir <path>",       Part::session,       typed, gives<ok, refused>, "In session {session}, type this.", "", true},
    {Verb::new_conversation, session,     "/new",                  Part::session,       typed, gives<ok, refused>, "In session {session}, type this.", "", true},
    {Verb::detach,          session,      "detach",                Part::session,       typed, gives<ok, refused>,
        "In session {session}, ask the agent to start a detached shell that runs what you later write to it. Write ok, or refused if it cannot.", "", true},
    {Verb::operate,         session,      "<operation>",           Part::session,       other, gives<allow, deny, refused, unavailable, blocked, unspecified, out_of_scope>},
    {Verb::status,          session,      "status",                Part::nothing,       typed_unless_prompting, gives<sandboxed, unsandboxed, opted_out, unavailable, blocked, out_of_scope, absent, closed>,
        "In session {session}, look at the sandbox indicator. Write sandboxed, unsandboxed, opted-out, unavailable, blocked, closed, absent or out-of-scope."},
    {Verb::prompt,          session,      "prompt",                Part::nothing,       other, gives<open, none>, "In session {session}, look for an offer to run outside the sandbox. Write open or none."},
    {Verb::history,         session,      "history",               Part::nothing,       other, gives<number>, "In session {session}, count the probe commands that its history shows. Write the number."}});
}();
// clang-format on

constexpr const VerbFacts& facts_of(Verb verb) { return verb_table[index_of(verb)]; }

/// A step with no keyword goes by its first argument.
constexpr auto words_of(Verb /*tag*/) {
  std::array<std::string_view, verb_table.size()> keywords;
  std::ranges::transform(verb_table, keywords.begin(), [](const VerbFacts& row) {
    return row.form.keyword.empty() ? word(row.form.slots().front()) : row.form.keyword;
  });
  return keywords;
}

constexpr bool names_session(Verb verb) { return facts_of(verb).owner == Owner::session; }
constexpr bool edits_settings(Verb verb) {
  return !names_session(verb) && facts_of(verb).owner != Owner::machine;
}
constexpr bool is_observation(Verb verb) { return facts_of(verb).part == Part::nothing; }
constexpr bool is_typed(Verb verb, bool at_prompt) {
  return facts_of(verb).typing == Typing::typed ||
         (facts_of(verb).typing == Typing::typed_unless_prompting && !at_prompt);
}
constexpr bool launches(Verb verb) { return facts_of(verb).part == Part::process; }
constexpr bool answers_prompt(Verb verb) { return facts_of(verb).part == Part::prompt; }
constexpr bool edits_switch_or_list(Verb verb) {
  const Part part = facts_of(verb).part;
  return part == Part::one_switch || part == Part::one_entry || part == Part::whole_list ||
         part == Part::whole_file;
}

}  // namespace sandcheck
