#include "model/session/model.hpp"

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>

#include "model/policy/reading.hpp"

namespace sandcheck::model {
namespace {

Outcome status_of(const Shared& shared, const Session& session, const Options& options) {
  const Memory& memory = *session.memory;
  switch (session.phase) {
    case Phase::absent: return Outcome::absent;
    case Phase::closed: return Outcome::closed;
    case Phase::blocked: return Outcome::blocked;
    case Phase::barred: return Outcome::sandboxed;
    case Phase::elsewhere: return Outcome::out_of_scope;
    case Phase::opted_out:
      if (options.has("opt-out-status tracked")) return Outcome::opted_out;
      // Without the user's file, Copilot says only whether the sandbox is on.
      if (required(shared, session) && !is_void(*shared.saved, options)) return Outcome::opted_out;
      break;
    case Phase::unavailable: return Outcome::unavailable;
    case Phase::running:
    case Phase::prompting:
    case Phase::declined: break;
  }
  if (sandboxed(shared, session)) return Outcome::sandboxed;
  return memory.left_at_prompt ? Outcome::opted_out : Outcome::unsandboxed;
}

/// Other designs have no row for it.
bool minds_input(const Options& options) {
  return options.has("blocked-session latched") || options.has("refused-command closes-prompt");
}

}  // namespace

Command command_for(const Step& step, Catalog& catalog) {
  if (step.verb == Verb::add_dir)
    return {step.verb, step.launch, catalog.request_for({Action::write, step.text})};
  return {step.verb, step.launch, step.verb == Verb::operate ? catalog.request_for(step.operation) : nullptr};
}

std::span<const Verb> own_verbs() {
  static const auto verbs = every<Verb> | ranges::views::filter([](Verb verb) {
                              return names_session(verb) && !is_observation(verb) &&
                                     facts_of(verb).form.slots().empty() && !facts_of(verb).is_optional;
                            }) |
                            ranges::to_vector;
  return verbs;
}

Reaction Model::act(const Shared& shared, const Session& session, const Command& command) {
  if (command.verb == Verb::prompt) {
    return {shared, session, session.phase == Phase::prompting ? Outcome::open : Outcome::none};
  }
  // A detached shell is beyond the session's reach, so the machine never hears of it.
  if (command.verb == Verb::operate && command.request->caller == Caller::detached)
    return {shared, session, session.memory->detached ? Outcome::allow : Outcome::refused};
  Turn turn{{shared, session}, this, command.launch, command.request};
  if (is_typed(command.verb, session.phase == Phase::prompting) && minds_input(site().options))
    fire(Notice::input, turn);
  if (command.verb == Verb::status) {
    turn.outcome = status_of(turn.shared, turn.session, site().options);
  } else {
    fire(command.verb, turn);
  }
  return static_cast<const Reaction&>(turn);
}

Reaction Model::change(const Shared& shared, const Step& step) {
  if (facts_of(step.verb).part == Part::fixtures) forget_policies();
  return {.shared = catalog_->after(shared, step), .notice = notice_of(step)};
}

Reaction Model::hear(const Shared& shared, const Session& session, Notice notice) {
  Turn turn{{shared, session}, this};
  if (notice != Notice::managed_changed) return static_cast<const Reaction&>(turn);
  turn.is_reload = true;
  turn.inherits_fail_closed = session.memory->saw_fail_closed && is_unreadable(shared);
  fire(notice, turn);
  if (minds_input(site().options)) fire(Notice::input, turn);
  return static_cast<const Reaction&>(turn);
}

const Policy& Model::policy(const Settings* held, const Settings* managed) {
  auto& policy = policies_[{held, managed}];
  if (!policy) {
    policy = std::make_unique<const Policy>(merge(*held, *managed));
    policy_weight_ += policy->own_grants.size() + policy->denials.size() + policy->blocked_hosts.size() +
                      policy->allowed_hosts.front().size() + policy->allowed_hosts.back().size();
  }
  return *policy;
}

const Policy& Model::policy_of(const Shared& shared, const Session& session) {
  if (session.memory == &no_memory) return policy(session.held, shared.binding);
  return policy(catalog_->own_settings(session), catalog_->managed_over(shared, session));
}

void Model::forget_policies() {
  policies_.clear();
  policy_weight_ = 0;
}

Policy Model::merge(const Settings& held, const Settings& managed) const {
  return effective_policy(held, managed, site());
}

}  // namespace sandcheck::model
