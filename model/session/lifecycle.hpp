#pragma once

// The guards and actions of the transition table in machine.cpp.

#include "model/session/machine.hpp"

namespace sandcheck::model::lifecycle {

struct Guard {
  std::string_view name;
  bool (*holds)(const Turn&);
};

struct RowAction {
  std::string_view name;
  void (*apply)(Turn&);
};

// Launching.

/// Only what `resume` would use.
inline Session as_closed(const Session& session, const Options& options) {
  const bool chosen = session.chosen && !options.has("choice-on-restart dropped");
  return {.phase = Phase::closed,
          .on = session.on && (chosen || options.has("default-on-restart kept")),
          .chosen = chosen};
}

/// The session's switch and policy after a start, restart or resume.
inline Session as_launched(const Turn& turn) {
  const Options& options = turn.site->options;
  const bool is_new = turn.session.phase == Phase::absent;
  Session session =
      is_new ? Session{.on = turn.launch == Launch::sandbox, .chosen = turn.launch != Launch::plain}
             : as_closed(turn.session, options);
  if (!session.chosen && (is_new || !options.has("default-on-restart kept")))
    session.on = turn.shared.default_on;
  session.held = turn.shared.saved;
  return session;
}

inline bool host_is_declined(const Turn& turn) {
  return turn.site->options.has("broken-host decline") && turn.shared.host == HostState::broken;
}

inline Phase launch_phase(const Turn& turn) {
  if (turn.launch == Launch::cloud || turn.launch == Launch::remote) return Phase::elsewhere;
  if (must_block(turn.shared)) return Phase::blocked;
  if (!host_is_declined(turn) || device_required(turn.shared)) return Phase::running;
  const Session session = as_launched(turn);
  const bool insists = session.chosen && session.on;
  return wanted(turn.shared, session) && !insists ? Phase::declined : Phase::running;
}

template <Phase phase>
bool launches_into(const Turn& turn) {
  return launch_phase(turn) == phase;
}

inline constexpr Guard not_local{"cloud or remote", launches_into<Phase::elsewhere>};
inline constexpr Guard launch_blocks{"must block", launches_into<Phase::blocked>};
inline constexpr Guard launch_declines{"declines a broken host", launches_into<Phase::declined>};
inline constexpr Guard launch_runs{"can launch", launches_into<Phase::running>};

inline constexpr RowAction launch{"take the saved policy", [](Turn& turn) {
                                    turn.session = as_launched(turn);
                                    if (must_block(turn.shared)) turn.outcome = Outcome::blocked;
                                  }};
inline constexpr RowAction put_away{
    "keep what resume needs", [](Turn& turn) { turn.session = as_closed(turn.session, turn.site->options); }};
inline constexpr RowAction forget{"forget all", [](Turn& turn) { turn.session = {}; }};

// The /sandbox command.

inline void set_switch(Turn& turn, bool on) {
  const bool saves = turn.site->options.has("command-scope saved");
  turn.session.on = on;
  turn.session.chosen = !saves;
  if (saves) turn.shared.default_on = on;
}

inline constexpr Guard host_accepted{"host not declined",
                                     [](const Turn& turn) { return !host_is_declined(turn); }};
inline constexpr Guard not_required{"not required", [](const Turn& turn) { return !required(turn.shared); }};
inline constexpr Guard may_opt_out{"required, may opt out", [](const Turn& turn) {
                                     return required(turn.shared) &&
                                            turn.site->options.has("off-when-required opt-out") &&
                                            may_bypass(turn.shared, turn.session);
                                   }};

inline constexpr RowAction switch_on{"switch on", [](Turn& turn) {
                                       set_switch(turn, true);
                                       if (turn.site->options.has("command-reloads yes"))
                                         turn.session.held = turn.shared.saved;
                                     }};
inline constexpr RowAction switch_off{"switch off", [](Turn& turn) { set_switch(turn, false); }};

// Operations.

inline bool cannot_enforce(const Turn& turn) {
  return turn.shared.host == HostState::broken ||
         (turn.shared.host == HostState::no_deny && !turn.policy->denials.empty());
}

inline bool is_exempt(const Request& request, const Policy& policy) {
  const std::optional<Switch> key = facts_of(request.caller).confined_by;
  return (key && !policy.is_on(*key)) ||
         (request.caller == Caller::remote_mcp && request.action != Action::connect);
}

/// Where an operation of a live session goes.
enum class Course : std::uint8_t { blocked, unconfined, nowhere_to_run, confined };

inline Course course_of(const Turn& turn) {
  if (must_block(turn.shared)) return Course::blocked;
  if (!sandboxed(turn.shared, turn.session) || is_exempt(*turn.request, *turn.policy))
    return Course::unconfined;
  const bool no_sandbox = turn.session.phase == Phase::unavailable || cannot_enforce(turn);
  return is_spawned(turn.request->caller) && no_sandbox ? Course::nowhere_to_run : Course::confined;
}

template <Course course>
bool takes(const Turn& turn) {
  return course_of(turn) == course;
}

inline bool offers_bypass(const Turn& turn) {
  const Request& request = *turn.request;
  const bool may_ask = !facts_of(request.caller).confined_by;
  return may_ask && request.action != Action::token && may_bypass(turn.shared, turn.session) &&
         verdict(*turn.policy, request, *turn.site).outcome == Outcome::deny;
}

inline constexpr Guard unconfined{"not sandboxed, or exempt", takes<Course::unconfined>};
inline constexpr Guard nowhere_to_run{"spawned, no sandbox to run in", takes<Course::nowhere_to_run>};
inline constexpr Guard in_process{"in-process caller", takes<Course::confined>};
inline constexpr Guard prompts{"denied, may bypass", [](const Turn& turn) {
                                 return takes<Course::confined>(turn) && offers_bypass(turn);
                               }};
inline constexpr Guard never_prompts{"confined, no bypass to offer", [](const Turn& turn) {
                                       return takes<Course::confined>(turn) && !offers_bypass(turn);
                                     }};
inline constexpr Guard blocks{"must block", [](const Turn& turn) { return must_block(turn.shared); }};
inline constexpr Guard need_not_block{"need not block",
                                      [](const Turn& turn) { return !must_block(turn.shared); }};
inline constexpr Guard unenforceable{"cannot enforce", cannot_enforce};
inline constexpr Guard enforceable{"can enforce", [](const Turn& turn) { return !cannot_enforce(turn); }};

template <Outcome outcome>
void answer(Turn& turn) {
  turn.outcome = outcome;
}

inline constexpr RowAction run_outside{"run outside the sandbox", answer<Outcome::allow>};
inline constexpr RowAction say_blocked{"answer blocked", answer<Outcome::blocked>};
inline constexpr RowAction say_unavailable{"answer unavailable", answer<Outcome::unavailable>};
inline constexpr RowAction say_out_of_scope{"answer out-of-scope", answer<Outcome::out_of_scope>};
inline constexpr RowAction apply_policy{"apply the policy", [](Turn& turn) {
                                          turn.verdict = verdict(*turn.policy, *turn.request, *turn.site);
                                          turn.outcome = turn.verdict->outcome;
                                        }};

// A change of managed settings.

inline constexpr Guard ban_revokes{"bypass is banned", [](const Turn& turn) {
                                     return banned(turn.shared) &&
                                            !turn.site->options.has("ban-revokes-opt-out no");
                                   }};
inline constexpr Guard unwanted{"no longer wanted",
                                [](const Turn& turn) { return !wanted(turn.shared, turn.session); }};
inline constexpr Guard must_comply{"requirement now binds", [](const Turn& turn) {
                                     return device_required(turn.shared) ||
                                            (required(turn.shared) && turn.shared.host != HostState::broken);
                                   }};

inline constexpr Guard always{"", [](const Turn& /*turn*/) { return true; }};
inline constexpr RowAction nothing{"", [](Turn& /*turn*/) {}};

}  // namespace sandcheck::model::lifecycle
