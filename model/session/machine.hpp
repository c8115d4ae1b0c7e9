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

/// What a step tells the sessions that did not take it. The real rules never send `leak`.
enum class Notice : std::uint8_t { none, managed_changed, leak };

/// What can happen to a session: a step of its own, or a notice.
using Trigger = std::variant<Verb, Notice>;

inline std::string_view name_of(Trigger trigger) {
  return std::holds_alternative<Verb>(trigger) ? word(std::get<Verb>(trigger)) : "managed change";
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
  const Site* site = nullptr;
  Launch launch = Launch::plain;
  const Request* request = nullptr;  ///< for an operation
  const Policy* policy = nullptr;    ///< for an operation or `retry` in a live session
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
