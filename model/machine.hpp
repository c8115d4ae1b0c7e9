#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/policy/policy.hpp"
#include "model/state.hpp"

namespace sandcheck::model {

/// What can happen to a session.
enum class Trigger : std::uint8_t {
  start,
  close,
  resume,
  end,
  sandbox_on,
  sandbox_off,
  restart,
  re_enable,
  retry,
  cancel,
  run_once,
  disable_sandbox,
  operation,
  managed_change
};
constexpr auto words_of(Trigger /*tag*/) {
  return word_list("start", "close", "resume", "end", "/sandbox on", "/sandbox off", "/restart-session",
                   "re-enable", "retry", "cancel", "run-once", "disable-sandbox", "operation",
                   "managed change");
}

/// For the verbs from `start` to `operate`, which are in the same order.
constexpr Trigger trigger_of(Verb verb) {
  return static_cast<Trigger>(index_of(verb) - index_of(Verb::start));
}
static_assert(trigger_of(Verb::operate) == Trigger::operation);

/// What a step tells the sessions that did not take it. The real rules never send `leak`.
enum class Notice : std::uint8_t { none, managed_changed, leak };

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
