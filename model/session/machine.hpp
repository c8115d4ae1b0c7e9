#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "model/policy/policy.hpp"
#include "model/session/state.hpp"

namespace sandcheck::model {

class Model;

/// What a step tells the sessions that did not take it. The real rules never send `leak`. A session tells
/// itself `input` before it looks at a command.
enum class Notice : std::uint8_t { none, managed_changed, leak, input };

/// What can happen to a session: a step of its own, or a notice.
using Trigger = std::variant<Verb, Notice>;

inline std::string_view name_of(Trigger trigger) {
  if (const Verb* verb = std::get_if<Verb>(&trigger)) return word(*verb);
  return trigger == Trigger(Notice::input) ? "any input" : "managed change";
}

/// What a step leaves behind, and why.
struct Reaction {
  Shared shared;
  Session session;
  Outcome outcome = Outcome::ok;
  Notice notice = Notice::none;
  std::optional<std::uint8_t> row;  ///< of the transition table
  std::optional<Verdict> verdict;   ///< of a confined operation
};

/// One event on its way through the machine: guards read it, and actions rewrite its Reaction.
struct Turn : Reaction {
  Model* model = nullptr;
  Launch launch = Launch::plain;
  const Request* request = nullptr;  ///< for an operation, or the folder of `/add-dir`
  bool restarts_servers = false;
  bool inherits_fail_closed = false;       ///< for this event only
  bool is_reload = false;                  ///< of the managed settings
  mutable const Policy* policy = nullptr;  ///< the session's, once a guard has needed it
};

/// Runs the session machine. Where no row applies, the outcome is `refused` and nothing changes.
void fire(Trigger trigger, Turn& turn);

/// A row of the machine's transition table, as data.
struct TransitionRow {
  Phase from;
  Trigger trigger;
  Phase to;
  std::string_view guard;   ///< empty if there is none
  std::string_view action;  ///< empty if it only changes the phase
  Mark mark;
  bool (*enabled)(const Turn&);
};

std::span<const TransitionRow> transition_table();

/// "running, operation [denied, may bypass]: prompting".
std::string to_text(const TransitionRow& row);

}  // namespace sandcheck::model
