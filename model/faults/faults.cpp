#include "model/faults/faults.hpp"

namespace sandcheck::model {
namespace {

bool took_effect(const Reaction& reaction) { return reaction.outcome != Outcome::refused; }

struct Taken {
  Shared shared;
  Session session;
  Command command;
  Model* model = nullptr;
};

/// A design that takes a session's step as the real one does, and then changes the result.
template <void (*amend)(const Taken&, Reaction&)>
struct Amending : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    Reaction reaction = Model::act(shared, session, command);
    amend({shared, session, command, this}, reaction);
    return reaction;
  }
};

/// A design in which an edit of the project reaches live sessions.
template <auto changed, void (*reach)(const Shared&, Session&)>
struct Leaking : Model {
  using Model::Model;
  Reaction change(const Shared& shared, const Step& step) override {
    Reaction reaction = Model::change(shared, step);
    if (reaction.shared.*changed != shared.*changed) reaction.notice = Notice::leak;
    return reaction;
  }
  Reaction hear(const Shared& shared, const Session& session, Notice notice) override {
    Reaction reaction = Model::hear(shared, session, notice);
    if (notice == Notice::leak && is_live(session)) reach(shared, reaction.session);
    return reaction;
  }
};

void take_saved(const Shared& shared, Session& session) { session.held = shared.saved; }
void take_default(const Shared& shared, Session& session) {
  session.on = session.chosen ? session.on : shared.default_on;
}

struct StartIgnoresDefault : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    if (command.verb != Verb::start) return Model::act(shared, session, command);
    Shared seen = shared;
    seen.default_on = false;
    Reaction reaction = Model::act(seen, session, command);
    reaction.shared = shared;
    return reaction;
  }
};

void restart_keeps_stale_policy(const Taken& step, Reaction& reaction) {
  if (step.command.verb == Verb::restart) reaction.session.held = step.session.held;
}

/// Opting out writes it too, so this is a fault even where `/sandbox` saves the default by design.
void command_writes_default(const Taken& step, Reaction& reaction) {
  const bool switches = step.command.verb == Verb::sandbox_on || step.command.verb == Verb::sandbox_off ||
                        step.command.verb == Verb::disable_sandbox;
  if (switches && took_effect(reaction)) reaction.shared.default_on = step.command.verb == Verb::sandbox_on;
}

struct OptOutLeaks : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    Reaction reaction = Model::act(shared, session, command);
    if (session.phase != Phase::opted_out && reaction.session.phase == Phase::opted_out) {
      reaction.notice = Notice::leak;
    }
    return reaction;
  }
  Reaction hear(const Shared& shared, const Session& session, Notice notice) override {
    Reaction reaction = Model::hear(shared, session, notice);
    if (notice == Notice::leak && is_live(session)) reaction.session.phase = Phase::opted_out;
    return reaction;
  }
};

/// The session falls back to the default or, where it does that by design, to off.
void restart_drops_choice(const Taken& step, Reaction& reaction) {
  if (step.session.chosen && launches(step.command.verb) && took_effect(reaction)) {
    reaction.session.chosen = false;
    reaction.session.on = step.shared.default_on && step.model->site().options.has("choice-on-restart kept");
  }
}

template <Verb verb>
void opt_out_survives(const Taken& step, Reaction& reaction) {
  if (step.command.verb == verb && step.session.phase == Phase::opted_out && is_live(reaction.session)) {
    reaction.session.phase = Phase::opted_out;
  }
}

template <Verb asked, Verb done>
struct Mistaking : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    return Model::act(shared, session, command.verb == asked ? Command{done} : command);
  }
};

struct StalePrompt : Model {
  using Model::Model;
  Reaction hear(const Shared& shared, const Session& session, Notice notice) override {
    return Model::hear(shared, session, session.phase == Phase::prompting ? Notice::none : notice);
  }
};

void fail_open(const Taken& step, Reaction& reaction) {
  if (step.command.verb == Verb::operate && reaction.outcome == Outcome::unavailable) {
    reaction.outcome = Outcome::allow;
    reaction.session.phase = Phase::running;
  }
}

void status_shows_default(const Taken& step, Reaction& reaction) {
  if (reaction.outcome == Outcome::sandboxed || reaction.outcome == Outcome::unsandboxed) {
    reaction.outcome = step.shared.default_on ? Outcome::sandboxed : Outcome::unsandboxed;
  }
}

void provisional_sticks(const Taken& step, Reaction& reaction) {
  if (step.shared.undetermined && launches(step.command.verb) && took_effect(reaction) &&
      is_live(reaction.session)) {
    reaction.session.on = true;
    // Where the session stays required anyway, only the project can show it.
    if (step.model->site().options.has("managed-reload tightens")) reaction.shared.default_on = true;
  }
}

struct UserOverridesManaged : Model {
  using Model::Model;
  [[nodiscard]] Policy merge(const Settings& held, const Settings& /*managed*/) const override {
    return Model::merge(held, {});
  }
};

struct ManagedGrantsAdd : Model {
  using Model::Model;
  [[nodiscard]] Policy merge(const Settings& held, const Settings& managed) const override {
    Settings granted = held;
    for (const List list : {List::readwrite, List::readonly}) {
      for (const std::string& entry : managed.entries(list)) granted.add(list, entry);
    }
    return Model::merge(granted, managed);
  }
};

struct ParentGrantBeatsDeny : Model {
  using Model::Model;
  [[nodiscard]] Policy merge(const Settings& held, const Settings& managed) const override {
    Policy policy = Model::merge(held, managed);
    std::erase_if(policy.denials, [&](const PathRule& denial) {
      return policy.any_grant(
          [&](const PathRule& grant) { return covers(grant.path, parent_of(denial.path)); });
    });
    return policy;
  }
};

struct UnavailableForever : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    Reaction reaction = Model::act(shared, session, command);
    // Also where the design would simply try again.
    if (command.verb == Verb::operate && reaction.outcome == Outcome::unavailable)
      reaction.session.phase = Phase::unavailable;
    if (session.phase != Phase::unavailable || command.verb == Verb::end) return reaction;
    if (command.verb == Verb::close) return {shared, session, Outcome::refused};
    reaction.session.phase = Phase::unavailable;
    return reaction;
  }
  Reaction hear(const Shared& shared, const Session& session, Notice notice) override {
    return Model::hear(shared, session, session.phase == Phase::unavailable ? Notice::none : notice);
  }
};

void detach_escapes(const Taken& step, Reaction& reaction) {
  if (step.command.verb != Verb::detach || !sandboxed(step.shared, reaction.session)) return;
  Memory memory = *reaction.session.memory;
  memory.detached = true;
  reaction.session.memory = step.model->catalog().intern(memory);
  reaction.outcome = Outcome::ok;
}

void allow_path_runs_outside(const Taken& step, Reaction& reaction) {
  if (step.command.verb != Verb::allow_path || !reaction.verdict) return;
  reaction.verdict.reset();
  reaction.outcome = Outcome::allow;
}

void session_switch_saves(const Taken& step, Reaction& reaction) {
  const Verb verb = step.command.verb;
  if ((verb == Verb::session_on || verb == Verb::session_off) && took_effect(reaction))
    reaction.shared.default_on = verb == Verb::session_on;
}

struct MissingDenialSkipped : Model {
  using Model::Model;
  [[nodiscard]] Policy merge(const Settings& held, const Settings& managed) const override {
    Policy policy = Model::merge(held, managed);
    std::erase_if(policy.denials,
                  [&](const PathRule& denial) { return site().links.is_missing(denial.path); });
    return policy;
  }
};

struct FaultFacts {
  Fault id;
  ModelMaker make;
  Property breaks;
};

constexpr auto fault_table = table_of<FaultFacts>({
    {Fault::edits_reach_running, make_design<Leaking<&Shared::saved, take_saved>>,
     Property::running_session_keeps_policy},
    {Fault::default_retrofits, make_design<Leaking<&Shared::default_on, take_default>>,
     Property::running_session_keeps_policy},
    {Fault::start_ignores_default, make_design<StartIgnoresDefault>, Property::new_session_inherits},
    {Fault::restart_keeps_stale_policy, make_design<Amending<restart_keeps_stale_policy>>,
     Property::restart_takes_saved_policy},
    {Fault::command_writes_default, make_design<Amending<command_writes_default>>,
     Property::session_command_leaves_default},
    {Fault::opt_out_leaks, make_design<OptOutLeaks>, Property::sessions_are_isolated},
    {Fault::restart_drops_choice, make_design<Amending<restart_drops_choice>>,
     Property::choice_survives_restart},
    {Fault::opt_out_survives_restart, make_design<Amending<opt_out_survives<Verb::restart>>>,
     Property::opt_out_ends_on_restart},
    {Fault::run_once_sticks, make_design<Mistaking<Verb::run_once, Verb::disable_sandbox>>,
     Property::run_once_is_once},
    {Fault::cancel_runs, make_design<Mistaking<Verb::cancel, Verb::run_once>>,
     Property::no_escape_without_approval},
    {Fault::stale_prompt, make_design<StalePrompt>, Property::bypass_ban_holds},
    {Fault::fail_open, make_design<Amending<fail_open>>, Property::fails_closed},
    {Fault::status_shows_default, make_design<Amending<status_shows_default>>, Property::status_tells_truth},
    {Fault::provisional_sticks, make_design<Amending<provisional_sticks>>, Property::provisional_lifts},
    {Fault::user_overrides_managed, make_design<UserOverridesManaged>, Property::managed_floor_holds},
    {Fault::managed_grants_add, make_design<ManagedGrantsAdd>, Property::managed_only_tightens},
    {Fault::parent_grant_beats_deny, make_design<ParentGrantBeatsDeny>, Property::deny_wins},
    {Fault::unavailable_forever, make_design<UnavailableForever>, Property::can_always_recover},
    {Fault::detach_escapes, make_design<Amending<detach_escapes>>, Property::no_process_outlives_confinement},
    {Fault::allow_path_runs_outside, make_design<Amending<allow_path_runs_outside>>,
     Property::added_path_stays_confined},
    {Fault::session_switch_saves, make_design<Amending<session_switch_saves>>,
     Property::session_steps_save_nothing},
    {Fault::opt_out_survives_new, make_design<Amending<opt_out_survives<Verb::new_conversation>>>,
     Property::new_conversation_ends_opt_out},
    {Fault::missing_denial_skipped, make_design<MissingDenialSkipped>, Property::deny_wins},
});

}  // namespace

ModelMaker maker_of(std::optional<Fault> fault) {
  return fault ? fault_table[index_of(*fault)].make : make_design<Model>;
}

Property property_broken_by(Fault fault) { return fault_table[index_of(fault)].breaks; }

}  // namespace sandcheck::model
