#include "model/session/model.hpp"

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>

namespace sandcheck::model {
namespace {

Outcome status_of(const Shared& shared, const Session& session) {
  switch (session.phase) {
    case Phase::absent: return Outcome::absent;
    case Phase::closed: return Outcome::closed;
    case Phase::blocked: return Outcome::blocked;
    case Phase::elsewhere: return Outcome::out_of_scope;
    case Phase::opted_out: return Outcome::opted_out;
    case Phase::unavailable: return Outcome::unavailable;
    case Phase::running:
    case Phase::prompting:
    case Phase::declined: break;
  }
  return sandboxed(shared, session) ? Outcome::sandboxed : Outcome::unsandboxed;
}

}  // namespace

std::span<const Verb> own_verbs() {
  static const auto verbs = every<Verb> | ranges::views::filter([](Verb verb) {
                              return names_session(verb) && !is_observation(verb) &&
                                     facts_of(verb).form.slots().empty() && !facts_of(verb).is_optional;
                            }) |
                            ranges::to_vector;
  return verbs;
}

Reaction Model::act(const Shared& shared, const Session& session, const Command& command) {
  if (command.verb == Verb::status) return {shared, session, status_of(shared, session)};
  if (command.verb == Verb::prompt) {
    return {shared, session, session.phase == Phase::prompting ? Outcome::open : Outcome::none};
  }
  Turn turn{{shared, session}, &site(), command.launch, command.request};
  if (is_live(session) && (command.verb == Verb::operate || command.verb == Verb::retry)) {
    turn.policy = &policy(session.held, shared.managed);
  }
  fire(command.verb, turn);
  return static_cast<const Reaction&>(turn);
}

Reaction Model::change(const Shared& shared, const Step& step) {
  if (step.verb == Verb::link) forget_policies();
  return {.shared = catalog_->after(shared, step), .notice = notice_of(step)};
}

Reaction Model::hear(const Shared& shared, const Session& session, Notice notice) {
  Turn turn{{shared, session}, &site()};
  if (notice == Notice::managed_changed) fire(notice, turn);
  return static_cast<const Reaction&>(turn);
}

const Policy& Model::policy(const Settings* held, const Settings* managed) {
  auto& policy = policies_[{held, managed}];
  if (!policy) {
    policy = std::make_unique<const Policy>(merge(*held, *managed));
    policy_weight_ += policy->grants.size() + policy->denials.size() + policy->blocked_hosts.size() +
                      policy->allowed_hosts.front().size() + policy->allowed_hosts.back().size();
  }
  return *policy;
}

void Model::forget_policies() {
  policies_.clear();
  policy_weight_ = 0;
}

Policy Model::merge(const Settings& held, const Settings& managed) const {
  return effective_policy(held, managed, site());
}

}  // namespace sandcheck::model
