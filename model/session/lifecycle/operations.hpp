#pragma once

// What the agent does, and the prompts that follow.

#include "model/policy/access.hpp"
#include "model/policy/merge.hpp"
#include "model/session/lifecycle/commands.hpp"

namespace sandcheck::model::lifecycle {

inline bool is_exempt(const Request& request, const Policy& policy) {
  const std::optional<Switch> key = facts_of(request.caller).confined_by;
  return (key && !policy.is_on(*key)) ||
         (request.caller == Caller::remote_mcp && request.action != Action::connect);
}

inline Server server_of(const Turn& turn) {
  return turn.request->caller == Caller::mcp ? turn.session.memory->server : Server::following;
}

/// Where an operation of a live session goes.
enum class Course : std::uint8_t { blocked, unconfined, nowhere_to_run, erratic, confined };

inline Course course_of(const Turn& turn) {
  if (must_block(turn)) return Course::blocked;
  const Server server = server_of(turn);
  if (server == Server::confined) return Course::confined;
  if (server == Server::in_doubt) return Course::erratic;
  if (is_down(server)) return Course::nowhere_to_run;
  if (server != Server::following || !sandboxed(turn.shared, turn.session) ||
      is_exempt(*turn.request, policy_of(turn)))
    return Course::unconfined;
  if (!is_spawned(turn.request->caller) ||
      (turn.session.phase != Phase::unavailable && !cannot_enforce(turn)))
    return Course::confined;
  // Whether a language server is up by then depends on when it was first needed.
  const bool may_be_up = turn.request->caller == Caller::lsp && has(turn, "servers long-lived") &&
                         !turn.session.memory->found_broken;
  return may_be_up && turn.session.phase != Phase::unavailable ? Course::erratic : Course::nowhere_to_run;
}

template <Course course>
bool takes(const Turn& turn) {
  return course_of(turn) == course;
}

inline Verdict verdict_of(const Turn& turn) {
  const Memory& memory = *turn.session.memory;
  const Policy& policy = server_of(turn) == Server::confined
                             ? turn.model->policy(memory.server_held, memory.server_managed)
                             : policy_of(turn);
  return verdict(policy, *turn.request, turn.model->site());
}

inline bool offers_bypass(const Turn& turn) {
  if (!may_bypass(turn.shared, turn.session)) return false;
  const Verdict ruling = verdict_of(turn);
  return ruling.outcome == Outcome::deny &&
         is_recognised(ruling, policy_of(turn), *turn.request, turn.model->site());
}

inline void judge(Turn& turn) {
  turn.verdict = verdict_of(turn);
  turn.outcome = turn.verdict->outcome;
}

inline bool waits_for_retry(const Turn& turn) { return has(turn, "failed-start waits"); }

inline constexpr Guard unconfined{"not sandboxed, or exempt", takes<Course::unconfined>};
inline constexpr Guard nowhere_to_run{"spawned, no sandbox to run in", takes<Course::nowhere_to_run>};
inline constexpr Guard fails_and_waits{"spawned, no sandbox to run in", [](const Turn& turn) {
                                         return waits_for_retry(turn) && takes<Course::nowhere_to_run>(turn);
                                       }};
inline constexpr Guard fails_this_time{"no sandbox this time", [](const Turn& turn) {
                                         return !waits_for_retry(turn) && takes<Course::nowhere_to_run>(turn);
                                       }};
inline constexpr Guard server_in_doubt{
    "the server may or may not be up",
    [](const Turn& turn) { return has(turn, "servers long-lived") && takes<Course::erratic>(turn); }};
inline constexpr Guard runs_freely{"need not block", [](const Turn& turn) {
                                     return !must_block(turn) && server_of(turn) != Server::in_doubt &&
                                            !is_down(server_of(turn));
                                   }};
inline constexpr Guard server_is_down{
    "its server failed", [](const Turn& turn) { return !must_block(turn) && is_down(server_of(turn)); }};
inline constexpr Guard in_process{"in-process caller", takes<Course::confined>};
inline constexpr Guard prompts{"denied, may bypass", [](const Turn& turn) {
                                 return takes<Course::confined>(turn) && offers_bypass(turn) &&
                                        !approves_bypass(turn);
                               }};
inline constexpr Guard needs_no_answer{"denied, opt-out on record", [](const Turn& turn) {
                                         return approves_bypass(turn) && takes<Course::confined>(turn) &&
                                                offers_bypass(turn);
                                       }};
inline constexpr Guard never_prompts{"confined, no bypass to offer", [](const Turn& turn) {
                                       return takes<Course::confined>(turn) && !offers_bypass(turn);
                                     }};
inline constexpr Guard unenforceable{"cannot enforce", cannot_enforce};
inline constexpr Guard enforceable{"can enforce", [](const Turn& turn) { return !cannot_enforce(turn); }};

inline constexpr RowAction run_outside{"run outside the sandbox", answer<Outcome::allow>};
inline constexpr RowAction say_unavailable{"answer unavailable", answer<Outcome::unavailable>};
inline constexpr RowAction say_unspecified{"leave it unspecified", answer<Outcome::unspecified>};
inline constexpr RowAction say_out_of_scope{"answer out-of-scope", answer<Outcome::out_of_scope>};
inline constexpr RowAction apply_policy{"apply the policy", judge};
inline constexpr RowAction apply_and_ask{
    "apply the policy", [](Turn& turn) {
      judge(turn);
      if (!turn.model->recall().prompts) return;
      const Request& request = *turn.request;
      const bool is_by_link = !request.path.links.empty();
      const Rule rule = is_by_link ? Access(policy_of(turn), request.caller, turn.model->site())
                                         .at(request.path.end, Level::writable)
                                         .rule
                                   : turn.verdict->rule;
      const bool is_tool_path = rule == Rule::dev_tool_config && request.caller == Caller::builtin &&
                                request.action == Action::write;
      const bool can_add =
          (rule == Rule::no_grant || is_tool_path) && (!is_by_link || request.caller != Caller::builtin);
      remember(turn, [&](Memory& memory) {
        memory.prompted = can_add ? catalog_of(turn).request_for({request.action, request.target,
                                                                  request.destination.end, request.caller})
                                  : nullptr;
      });
    }};

// The answers to a prompt.

inline bool bypass_is_blocked(const Turn& turn) {
  return has(turn, "bypass-when-blocked blocked") && must_block(turn);
}

/// The list that would gain the prompt's path: the widest that is needed, and whose managed list would keep
/// it.
inline std::optional<List> list_on_offer(const Turn& turn) {
  const Request* prompted = turn.session.memory->prompted;
  if (prompted == nullptr) return std::nullopt;
  const Settings& managed = *catalog_of(turn).managed_over(turn.shared, turn.session);
  const auto is_kept = [&](List list) {
    return survives(managed, list, prompted->path.end, turn.model->site().options);
  };
  // Of a command, Copilot knows only that it could not see the path.
  const bool is_known = !is_spawned(prompted->caller) || has(turn, "prompts any-denial");
  if (is_known && facts_of(prompted->action).changes_files && is_kept(List::readwrite))
    return List::readwrite;
  return is_kept(List::readonly) ? std::optional(List::readonly) : std::nullopt;
}

inline void add_path_and_retry(Turn& turn) {
  turn.request = turn.session.memory->prompted;
  const Step edit = steps::add(Side::project, list_on_offer(turn).value(), turn.request->path.end);
  save(turn, edit);
  // The runtime adds the path by itself, which is no news to a server.
  if (const Settings* terms = turn.session.memory->server_terms) {
    Settings wider = *terms;
    apply_edit(wider, edit);
    remember(turn, [&](Memory& memory) { memory.server_terms = catalog_of(turn).intern(std::move(wider)); });
  }
  if (has(turn, "command-reloads no")) {
    Shared own = turn.shared;
    own.saved = turn.session.held;
    turn.session.held = catalog_of(turn).after(own, edit).saved;
    turn.policy = nullptr;
  } else {
    reload(turn);
  }
  if (has(turn, "command-reloads unless-required") && !turn.session.chosen) {
    if (!turn.session.memory->lasting) turn.session.on = turn.shared.default_on;
    remember(turn, [&](Memory& memory) {
      if (memory.lasting) memory.lasting = turn.shared.default_on;
    });
  }
  hand_over(turn);
  if (!sandboxed(turn.shared, turn.session)) {
    turn.outcome = Outcome::allow;
  } else if (is_spawned(turn.request->caller) && cannot_enforce(turn)) {
    turn.outcome = Outcome::unavailable;
  } else {
    judge(turn);
    if (turn.verdict->rule == Rule::dev_tool_config && turn.outcome == Outcome::deny)
      turn.outcome = Outcome::unspecified;
  }
}

inline constexpr Guard bypass_runs{"need not block",
                                   [](const Turn& turn) { return !bypass_is_blocked(turn); }};
inline constexpr Guard opt_out_on_offer{
    "need not block", [](const Turn& turn) {
      return !bypass_is_blocked(turn) && (has(turn, "opt-out-status tracked") || front_end_is_on(turn));
    }};
inline constexpr Guard bypass_blocks{"must block", bypass_is_blocked};
inline constexpr Guard path_on_offer{"the path has no grant", [](const Turn& turn) {
                                       return list_on_offer(turn) && !bypass_is_blocked(turn);
                                     }};
inline constexpr Guard offer_blocks{
    "must block", [](const Turn& turn) { return list_on_offer(turn) && bypass_is_blocked(turn); }};

inline constexpr RowAction add_path{"save the path and retry", add_path_and_retry};
inline constexpr RowAction leave_sandbox{
    "run outside the sandbox", [](Turn& turn) {
      turn.outcome = Outcome::allow;
      record_opt_out(turn, true);
      remember(turn, [&](Memory& memory) { memory.left_at_prompt = has(turn, "opt-out-status forgotten"); });
    }};

// What follows from any step.

inline void settle(Turn& turn) {
  hand_over(turn);
  const Phase phase = turn.session.phase;
  const bool has_server = keeps_server(turn) && is_live(phase);
  const bool sees_fail_closed = turn.shared.binding->get(Switch::fail_closed) == true && is_live(phase) &&
                                has(turn, "blocked-session latched") && has(turn, "rejected-managed dropped");
  if (turn.session.memory == &no_memory && !has_server && !sees_fail_closed) return;
  remember(turn, [&](Memory& memory) {
    if (phase != Phase::prompting) memory.prompted = nullptr;
    memory.saw_fail_closed = sees_fail_closed;
    if (has(turn, "detached-process ended") && (!is_live(phase) || sandboxed(turn.shared, turn.session)))
      memory.detached = false;
    if (has_server) settle_server(turn, memory);
    // Nothing else can matter to a session that only a new process helps.
    if (phase == Phase::barred || (phase == Phase::blocked && has(turn, "blocked-session latched")))
      memory = {.lasting = memory.lasting, .detached = memory.detached};
  });
}

}  // namespace sandcheck::model::lifecycle
