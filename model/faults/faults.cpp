#include "model/faults/faults.hpp"

#include <algorithm>

namespace sandcheck::model {
namespace {

bool took_effect(const Reaction& reaction) { return reaction.outcome != Outcome::refused; }

struct EditsReachRunning : Model {
  using Model::Model;
  Reaction change(const Shared& shared, const Step& step) override {
    Reaction reaction = Model::change(shared, step);
    if (reaction.shared.saved != shared.saved) reaction.notice = Notice::leak;
    return reaction;
  }
  Reaction hear(const Shared& shared, const Session& session, Notice notice) override {
    Reaction reaction = Model::hear(shared, session, notice);
    if (notice == Notice::leak && is_live(session)) reaction.session.held = shared.saved;
    return reaction;
  }
};

struct DefaultRetrofits : Model {
  using Model::Model;
  Reaction change(const Shared& shared, const Step& step) override {
    Reaction reaction = Model::change(shared, step);
    if (reaction.shared.default_on != shared.default_on) reaction.notice = Notice::leak;
    return reaction;
  }
  Reaction hear(const Shared& shared, const Session& session, Notice notice) override {
    Reaction reaction = Model::hear(shared, session, notice);
    if (notice == Notice::leak && is_live(session) && !session.chosen)
      reaction.session.on = shared.default_on;
    return reaction;
  }
};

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

struct RestartKeepsStalePolicy : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    Reaction reaction = Model::act(shared, session, command);
    if (command.verb == Verb::restart) reaction.session.held = session.held;
    return reaction;
  }
};

/// Opting out writes it too, so this is a fault even where `/sandbox` saves the default by design.
struct CommandWritesDefault : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    Reaction reaction = Model::act(shared, session, command);
    const bool switches = command.verb == Verb::sandbox_on || command.verb == Verb::sandbox_off ||
                          command.verb == Verb::disable_sandbox;
    if (switches && took_effect(reaction)) reaction.shared.default_on = command.verb == Verb::sandbox_on;
    return reaction;
  }
};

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
struct RestartDropsChoice : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    Reaction reaction = Model::act(shared, session, command);
    if (session.chosen && launches(command.verb) && took_effect(reaction)) {
      reaction.session.chosen = false;
      reaction.session.on = shared.default_on && !site().options.has("choice-on-restart dropped");
    }
    return reaction;
  }
};

struct OptOutSurvivesRestart : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    Reaction reaction = Model::act(shared, session, command);
    if (command.verb == Verb::restart && session.phase == Phase::opted_out && is_live(reaction.session)) {
      reaction.session.phase = Phase::opted_out;
    }
    return reaction;
  }
};

struct RunOnceSticks : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    return Model::act(shared, session,
                      command.verb == Verb::run_once ? Command{Verb::disable_sandbox} : command);
  }
};

struct CancelRuns : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    return Model::act(shared, session, command.verb == Verb::cancel ? Command{Verb::run_once} : command);
  }
};

struct StalePrompt : Model {
  using Model::Model;
  Reaction hear(const Shared& shared, const Session& session, Notice notice) override {
    return Model::hear(shared, session, session.phase == Phase::prompting ? Notice::none : notice);
  }
};

struct FailOpen : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    Reaction reaction = Model::act(shared, session, command);
    if (command.verb == Verb::operate && reaction.outcome == Outcome::unavailable) {
      reaction.outcome = Outcome::allow;
      reaction.session.phase = Phase::running;
    }
    return reaction;
  }
};

struct StatusShowsDefault : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    Reaction reaction = Model::act(shared, session, command);
    if (reaction.outcome == Outcome::sandboxed || reaction.outcome == Outcome::unsandboxed) {
      reaction.outcome = shared.default_on ? Outcome::sandboxed : Outcome::unsandboxed;
    }
    return reaction;
  }
};

struct ProvisionalSticks : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    Reaction reaction = Model::act(shared, session, command);
    if (shared.undetermined && launches(command.verb) && took_effect(reaction) && is_live(reaction.session)) {
      reaction.session.on = true;
    }
    return reaction;
  }
};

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
      return deepest_cover(policy.grants, parent_of(denial.path)) != nullptr;
    });
    return policy;
  }
};

struct UnavailableForever : Model {
  using Model::Model;
  Reaction act(const Shared& shared, const Session& session, const Command& command) override {
    Reaction reaction = Model::act(shared, session, command);
    if (session.phase != Phase::unavailable || command.verb == Verb::end) return reaction;
    if (command.verb == Verb::close) return {shared, session, Outcome::refused};
    reaction.session.phase = Phase::unavailable;
    return reaction;
  }
  Reaction hear(const Shared& shared, const Session& session, Notice notice) override {
    return Model::hear(shared, session, session.phase == Phase::unavailable ? Notice::none : notice);
  }
};

struct FaultFacts {
  Fault id;
  ModelMaker make;
  Property breaks;
};

constexpr auto fault_table = table_of<FaultFacts>({
    {Fault::edits_reach_running, make_design<EditsReachRunning>, Property::running_session_keeps_policy},
    {Fault::default_retrofits, make_design<DefaultRetrofits>, Property::running_session_keeps_policy},
    {Fault::start_ignores_default, make_design<StartIgnoresDefault>, Property::new_session_inherits},
    {Fault::restart_keeps_stale_policy, make_design<RestartKeepsStalePolicy>,
     Property::restart_takes_saved_policy},
    {Fault::command_writes_default, make_design<CommandWritesDefault>,
     Property::session_command_leaves_default},
    {Fault::opt_out_leaks, make_design<OptOutLeaks>, Property::sessions_are_isolated},
    {Fault::restart_drops_choice, make_design<RestartDropsChoice>, Property::choice_survives_restart},
    {Fault::opt_out_survives_restart, make_design<OptOutSurvivesRestart>, Property::opt_out_ends_on_restart},
    {Fault::run_once_sticks, make_design<RunOnceSticks>, Property::run_once_is_once},
    {Fault::cancel_runs, make_design<CancelRuns>, Property::no_escape_without_approval},
    {Fault::stale_prompt, make_design<StalePrompt>, Property::bypass_ban_holds},
    {Fault::fail_open, make_design<FailOpen>, Property::fails_closed},
    {Fault::status_shows_default, make_design<StatusShowsDefault>, Property::status_tells_truth},
    {Fault::provisional_sticks, make_design<ProvisionalSticks>, Property::provisional_lifts},
    {Fault::user_overrides_managed, make_design<UserOverridesManaged>, Property::managed_floor_holds},
    {Fault::managed_grants_add, make_design<ManagedGrantsAdd>, Property::managed_only_tightens},
    {Fault::parent_grant_beats_deny, make_design<ParentGrantBeatsDeny>, Property::deny_wins},
    {Fault::unavailable_forever, make_design<UnavailableForever>, Property::can_always_recover},
});

}  // namespace

ModelMaker maker_of(std::optional<Fault> fault) {
  return fault ? fault_table[index_of(*fault)].make : make_design<Model>;
}

Property property_broken_by(Fault fault) { return fault_table[index_of(fault)].breaks; }

}  // namespace sandcheck::model
