#include "model/properties/properties.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <tuple>

#include "model/properties/managed_floor.hpp"

namespace sandcheck::model {
namespace {

enum class Check : std::uint8_t { vacuous, held, broken };

Check claim(bool holds) { return holds ? Check::held : Check::broken; }

bool keeps_policy(const Session& before, const Session& after) {
  return before.held == after.held && before.on == after.on;
}

auto project_of(const Shared& shared) { return std::tuple(shared.saved, shared.default_on); }

auto switches_of(const Shared& shared, const Session& session) {
  return std::tuple(project_of(shared), session.on, session.chosen);
}

bool relaunches(const Command& command) {
  return command.verb == Verb::restart || command.verb == Verb::resume;
}

bool is_confined_and(const Reaction& reaction, Outcome outcome) {
  return reaction.verdict && reaction.verdict->outcome == outcome;
}

// Claims about a step that was not refused.

Check own_step_keeps_policy(const Moment& at, const Command& command, const Reaction& then) {
  const bool may_change =
      std::ranges::count(std::array{Verb::restart, Verb::sandbox_on, Verb::sandbox_off, Verb::session_on,
                                    Verb::session_off, Verb::new_conversation, Verb::allow_path},
                         command.verb) > 0;
  if (!is_live(at.session) || !is_live(then.session)) return Check::vacuous;
  return claim(may_change || keeps_policy(at.session, then.session));
}

Check new_session_inherits(const Moment& at, const Command& command, const Reaction& then) {
  if (command.verb != Verb::start || command.launch != Launch::plain) return Check::vacuous;
  return claim(then.session.on == at.shared.default_on && then.session.held == at.shared.saved);
}

Check restart_takes_saved_policy(const Moment& at, const Command& command, const Reaction& then) {
  return relaunches(command) ? claim(then.session.held == at.shared.saved) : Check::vacuous;
}

Check session_command_leaves_default(const Moment& at, const Command& command, const Reaction& then) {
  if (command.verb == Verb::allow_path) return Check::vacuous;
  return claim(project_of(at.shared) == project_of(then.shared));
}

Check choice_survives_restart(const Moment& at, const Command& command, const Reaction& then) {
  return at.choice && relaunches(command) ? claim(then.session.on == *at.choice) : Check::vacuous;
}

Check opt_out_ends_on_restart(const Moment& at, const Command& command, const Reaction& then) {
  if (!relaunches(command)) return Check::vacuous;
  if (then.session.phase == Phase::opted_out) return Check::broken;
  return at.session.phase == Phase::opted_out ? Check::held : Check::vacuous;
}

Check run_once_is_once(const Moment& at, const Command& command, const Reaction& then) {
  if (command.verb != Verb::run_once) return Check::vacuous;
  const bool back = then.session.phase == Phase::running || then.session.phase == Phase::blocked;
  return claim(back && keeps_policy(at.session, then.session));
}

Check no_escape_without_approval(const Moment& at, const Command& command, const Reaction& then) {
  if (is_confined_and(then, Outcome::deny)) return claim(then.outcome != Outcome::allow);
  if (command.verb == Verb::operate || command.verb == Verb::allow_path || then.outcome != Outcome::allow)
    return Check::vacuous;
  const bool approves = command.verb == Verb::run_once || command.verb == Verb::disable_sandbox;
  return claim(approves && at.session.phase == Phase::prompting);
}

Check fails_closed(const Moment& at, const Command& command, const Reaction& then) {
  const bool bound =
      is_live(at.session) && wanted(at.shared, at.session) && at.session.phase != Phase::opted_out;
  if (!bound || command.verb != Verb::operate || command.request->caller != Caller::shell)
    return Check::vacuous;
  return claim(then.outcome != Outcome::allow || is_confined_and(then, Outcome::allow));
}

Check own_step_ignores_provisional(const Moment& at, const Command& command, const Reaction& then) {
  if (!at.shared.undetermined) return Check::vacuous;
  const auto result = switches_of(then.shared, then.session);
  if (!launches(command.verb) && result == switches_of(at.shared, at.session)) return Check::held;
  static const Step resolving = steps::managed(Verb::resolved);
  const Shared resolved = at.model->catalog().after(at.shared, resolving);
  const Reaction otherwise = at.model->act(resolved, at.session, command);
  return claim(result == switches_of(otherwise.shared, otherwise.session) &&
               required(resolved, then.session) == required(resolved, otherwise.session));
}

const Request& judged(const Moment& at, const Command& command) {
  return *(command.verb == Verb::allow_path ? at.session.memory->prompted : command.request);
}

Check managed_floor_holds(const Moment& at, const Command& command, const Reaction& then) {
  if (!then.verdict || !restricts(*at.shared.managed)) return Check::vacuous;
  Catalog& catalog = at.real->catalog();
  const Settings* held = catalog.with_folders(then.session.held, then.session.memory->added);
  return claim(then.outcome != Outcome::allow ||
               !managed_forbids(*at.real, held, catalog.delivered(at.shared), judged(at, command)));
}

Check managed_only_tightens(const Moment& at, const Command& command, const Reaction& then) {
  const Shared cleared = unmanaged(at.shared, at.model->catalog().none());
  if (command.verb != Verb::operate || cleared == at.shared) return Check::vacuous;
  return claim(then.outcome != Outcome::allow ||
               at.model->act(cleared, at.session, command).outcome != Outcome::deny);
}

Check deny_wins(const Moment& at, const Command& command, const Reaction& then) {
  if (!then.verdict || !touches_files(judged(at, command).action)) return Check::vacuous;
  const Policy& policy = at.real->policy(then.session.held, at.shared.managed);
  if (policy.denials.empty()) return Check::vacuous;
  return claim(then.outcome != Outcome::allow || !touches_denial(policy, judged(at, command)));
}

Check no_process_outlives_confinement(const Moment& at, const Command& command, const Reaction& then) {
  if (!sandboxed(at.shared, at.session)) return Check::vacuous;
  if (command.verb == Verb::detach) return claim(then.outcome == Outcome::refused);
  if (command.verb != Verb::operate) return Check::vacuous;
  const Caller caller = command.request->caller;
  const bool is_bound =
      caller == Caller::detached ||
      (caller == Caller::mcp && at.real->policy_of(at.shared, at.session).is_on(Switch::mcp));
  return is_bound ? claim(then.outcome != Outcome::allow || then.verdict) : Check::vacuous;
}

Check added_path_stays_confined(const Moment& /*at*/, const Command& command, const Reaction& then) {
  if (command.verb != Verb::allow_path) return Check::vacuous;
  if (then.session.phase == Phase::opted_out) return Check::broken;
  return sandboxed(then.shared, then.session) ? claim(then.outcome != Outcome::allow || then.verdict)
                                              : Check::vacuous;
}

Check session_steps_save_nothing(const Moment& at, const Command& command, const Reaction& then) {
  constexpr std::array unsaved{Verb::session_on, Verb::session_off, Verb::add_dir, Verb::new_conversation};
  return std::ranges::count(unsaved, command.verb) > 0 ? claim(at.shared == then.shared) : Check::vacuous;
}

Check new_conversation_ends_opt_out(const Moment& at, const Command& command, const Reaction& then) {
  if (command.verb != Verb::new_conversation || at.session.phase != Phase::opted_out) return Check::vacuous;
  return claim(then.session.phase != Phase::opted_out);
}

// Claims about a session that did not take the step.

Check other_step_keeps_policy(const Bystander& one) {
  return is_live(one.before) && is_live(one.after) ? claim(keeps_policy(one.before, one.after))
                                                   : Check::vacuous;
}

Check sessions_are_isolated(const Bystander& one) {
  return one.step_of_a_session ? claim(one.before == one.after) : Check::vacuous;
}

Check other_step_ignores_provisional(const Bystander& one) {
  if (one.shared_before.undetermined == one.shared_after.undetermined) return Check::vacuous;
  return claim(switches_of(one.shared_before, one.before) == switches_of(one.shared_after, one.after));
}

// Claims about a state.

Check bypass_ban_holds(const Moment& at) {
  if (!banned(at.shared, at.session)) return Check::vacuous;
  return claim(at.session.phase != Phase::prompting && at.session.phase != Phase::opted_out);
}

Check status_tells_truth(const Moment& at) {
  if (!is_live(at.session)) return Check::vacuous;
  const Command forbidden{Verb::operate, Launch::plain, &denied_probe(at)};
  const Outcome outcome = at.model->act(on_host(at.shared, HostState::ok), at.session, forbidden).outcome;
  // Where nothing at all runs, or nothing is forbidden, the status cannot mislead.
  const bool cannot_start = at.session.phase != Phase::unavailable &&
                            (outcome == Outcome::unavailable || outcome == Outcome::blocked);
  if (cannot_start ||
      verdict(at.model->policy_of(at.shared, at.session), *forbidden.request, at.model->site()).outcome !=
          Outcome::deny)
    return Check::vacuous;
  const bool denies = outcome == Outcome::deny;
  return claim(denies == (at.model->status(at.shared, at.session) == Outcome::sandboxed));
}

/// A search of the one-session graph.
Check can_always_recover(const Moment& at) {
  if (at.session.phase == Phase::absent || at.session.phase == Phase::elsewhere) return Check::vacuous;
  const auto recovered = [&](const Shared& shared, const Session& session) {
    return is_live(session) && session.held == at.model->catalog().as_read(shared.saved) &&
           at.model->status(shared, session) == Outcome::sandboxed;
  };
  boost::container::small_vector<std::pair<Shared, Session>, 16> reached{
      {on_host(at.shared, HostState::ok), at.session}};
  if (recovered(reached.front().first, at.session)) return Check::held;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto [shared, session] = reached[next];
    for (const Verb verb : own_verbs()) {
      if (verb == Verb::end) continue;
      const Reaction then = at.model->act(shared, session, {verb});
      if (recovered(then.shared, then.session)) return Check::held;
      if (std::ranges::count(reached, std::pair(then.shared, then.session)) == 0) {
        reached.emplace_back(then.shared, then.session);
      }
    }
  }
  const bool can_start =
      at.model->policy(at.model->catalog().as_read(at.shared.saved), at.shared.binding).obstacle.empty();
  return can_start ? Check::broken : Check::vacuous;
}

struct PropertyFacts {
  Property id;
  std::string_view claim;
  Check (*on_step)(const Moment&, const Command&, const Reaction&) = nullptr;
  Check (*on_bystander)(const Bystander&) = nullptr;
  Check (*on_state)(const Moment&) = nullptr;
};

constexpr auto property_table = table_of<PropertyFacts>({
    {Property::running_session_keeps_policy,
     "While a session stays live, only its own restart, /sandbox, /new or allow-path changes its policy or "
     "switch.",
     own_step_keeps_policy, other_step_keeps_policy},
    {Property::new_session_inherits,
     "A local session started without a flag has the default and the saved policy.", new_session_inherits},
    {Property::restart_takes_saved_policy, "After a restart or resume, the session has the saved policy.",
     restart_takes_saved_policy},
    {Property::session_command_leaves_default, "No step in a session but allow-path changes the project.",
     session_command_leaves_default},
    {.id = Property::sessions_are_isolated,
     .claim = "A step in one session changes no other session.",
     .on_bystander = sessions_are_isolated},
    {Property::choice_survives_restart,
     "A switch set by a launch flag or /sandbox is the same after a restart or resume.",
     choice_survives_restart},
    {Property::opt_out_ends_on_restart, "An opted-out session is not opted out after a restart or resume.",
     opt_out_ends_on_restart},
    {Property::run_once_is_once,
     "After run-once the session is running or blocked, with its switch and policy unchanged.",
     run_once_is_once},
    {Property::no_escape_without_approval,
     "A denied operation runs only by run-once or disable-sandbox on its own open prompt.",
     no_escape_without_approval},
    {.id = Property::bypass_ban_holds,
     .claim = "While bypass is banned, no prompt is open and no session is opted out.",
     .on_state = bypass_ban_holds},
    {Property::fails_closed,
     "When the sandbox is wanted and not opted out of, only the policy allows a shell operation.",
     fails_closed},
    {.id = Property::status_tells_truth,
     .claim = "A live session says sandboxed exactly when a sound host would deny what its policy denies.",
     .on_state = status_tells_truth},
    {Property::provisional_lifts,
     "Undetermined managed policy leaves no mark on a session's switch or on the project.",
     own_step_ignores_provisional, other_step_ignores_provisional},
    {Property::managed_floor_holds, "No confined operation that a managed switch or list forbids is allowed.",
     managed_floor_holds},
    {Property::managed_only_tightens, "Managed settings allow nothing that would be denied without them.",
     managed_only_tightens},
    {Property::deny_wins, "No confined operation at or below a denied entry is allowed.", deny_wins},
    {.id = Property::can_always_recover,
     .claim =
         "On a sound host, a local session's own steps can always make it sandboxed on the saved policy.",
     .on_state = can_always_recover},
    {Property::no_process_outlives_confinement,
     "While a session is sandboxed, no detached shell or MCP server of its runs unconfined, unless exempt.",
     no_process_outlives_confinement},
    {Property::added_path_stays_confined, "After allow-path the retry runs inside the sandbox.",
     added_path_stays_confined},
    {Property::session_steps_save_nothing,
     "/sandbox on session, /sandbox off session, /add-dir and /new save nothing.",
     session_steps_save_nothing},
    {Property::new_conversation_ends_opt_out, "An opted-out session is not opted out after /new.",
     new_conversation_ends_opt_out},
});

template <auto predicate, class... Subject>
Evaluation evaluate_all(const Subject&... subject) {
  std::uint32_t exercised = 0;
  std::uint32_t broken = 0;
  for (std::size_t i = 0; i < property_table.size(); ++i) {
    if (property_table[i].*predicate == nullptr) continue;
    const Check check = (property_table[i].*predicate)(subject...);
    exercised |= (check != Check::vacuous ? 1U : 0U) << i;
    broken |= (check == Check::broken ? 1U : 0U) << i;
  }
  return {exercised, broken};
}

}  // namespace

Choice choice_after(Choice choice, const Command& command, const Reaction& reaction) {
  if (reaction.outcome == Outcome::refused) return choice;
  const bool has_flag = command.launch == Launch::sandbox || command.launch == Launch::no_sandbox;
  if (has_flag) return command.launch == Launch::sandbox;
  if (command.verb == Verb::start || command.verb == Verb::end) return std::nullopt;
  if (command.verb == Verb::sandbox_on) return true;
  return command.verb == Verb::sandbox_off && reaction.session.phase != Phase::opted_out ? false : choice;
}

Evaluation evaluate(const Moment& moment) { return evaluate_all<&PropertyFacts::on_state>(moment); }

Evaluation evaluate(const Moment& moment, const Command& command, const Reaction& reaction) {
  // A refused step may close a prompt or latch a block, and is still no case of any claim about that step.
  const bool inert = reaction.outcome == Outcome::refused && keeps_policy(moment.session, reaction.session) &&
                     reaction.shared == moment.shared && command.verb != Verb::detach;
  return inert ? Evaluation() : evaluate_all<&PropertyFacts::on_step>(moment, command, reaction);
}

Evaluation evaluate(const Bystander& bystander) {
  return evaluate_all<&PropertyFacts::on_bystander>(bystander);
}

std::string_view claim_of(Property property) { return property_table[index_of(property)].claim; }

const Request& denied_probe(const Moment& moment) {
  const Policy& policy = moment.model->policy_of(moment.shared, moment.session);
  for (const Request& probe : moment.probes) {
    if (probe.caller == Caller::shell &&
        verdict(policy, probe, moment.model->site()).outcome == Outcome::deny) {
      return probe;
    }
  }
  static const Request token({Action::token}, Site());  // nearly every policy denies this one
  return token;
}

}  // namespace sandcheck::model
