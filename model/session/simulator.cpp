#include "model/session/simulator.hpp"

#include <fmt/format.h>

namespace sandcheck::model {

std::string because(const Reply& reply) {
  if (reply.verdict) return to_text(*reply.verdict);
  if (reply.row) {
    const TransitionRow& row = transition_table()[*reply.row];
    const std::string guard = row.guard.empty() ? "" : fmt::format(" ({})", row.guard);
    const std::string action = row.action.empty() ? "" : fmt::format("{}, and ", row.action);
    return fmt::format("the session is {}{}, so the rule is to {}{} {}", word(row.from), guard, action,
                       row.from == row.to ? "stay" : "become", word(row.to));
  }
  if (reply.verb == Verb::operate && reply.answer.outcome == Outcome::allow)
    return "a detached shell stays outside the sandbox";
  if (is_observation(reply.verb)) return "an observation reports the state and changes nothing";
  if (!names_session(reply.verb)) return "settings and the host may change at any time";
  return fmt::format("no rule allows `{}` now, while the session is {}", word(reply.verb), word(reply.phase));
}

Mark mark_of(const Reply& reply) {
  if (reply.verdict) return facts_of(reply.verdict->rule).mark;
  return reply.row ? transition_table()[*reply.row].mark : Mark::documented;
}

Simulator::Simulator(const Header& header, ModelMaker make)
    : catalog_(std::make_unique<Catalog>(header)),
      model_(make(*catalog_)),
      world_{catalog_->initial()},
      row_uses_(transition_table().size()) {}

Reply Simulator::step(const Step& step) {
  drop_unused_settings();
  if (names_session(step.verb)) return session_step(step);
  if (step.verb == Verb::show_default) return {{default_of(world_.shared)}, step.verb};
  spread(model_->change(world_.shared, step), {});
  return {{Outcome::ok}, step.verb};
}

Reply Simulator::session_step(const Step& step) {
  const auto known = world_.sessions.find(step.session);
  const NamedSession before = known == world_.sessions.end() ? NamedSession() : known->second;
  if (step.verb == Verb::history) return {{Outcome::number, before.history}, step.verb, before.phase};

  // A long scenario has too many operations to intern.
  const Command command =
      step.verb == Verb::operate
          ? Command{step.verb, step.launch, &request_.emplace(step.operation, catalog_->site())}
          : command_for(step, *catalog_);
  const Reaction reaction = model_->act(world_.shared, before, command);
  const bool is_taken = reaction.outcome != Outcome::refused;
  std::uint32_t history = before.history;
  if (is_taken && step.verb == Verb::operate && step.operation.caller != Caller::detached) ++history;
  if (is_taken && step.verb == Verb::new_conversation) history = 0;
  if (reaction.session.phase != Phase::absent) {
    world_.sessions.insert_or_assign(known, step.session, NamedSession{reaction.session, history});
  } else if (known != world_.sessions.end()) {
    world_.sessions.erase(known);
  }
  if (reaction.row) ++row_uses_[*reaction.row];
  spread(reaction, step.session);
  return {{reaction.outcome}, step.verb, before.phase, reaction.row, reaction.verdict};
}

void Simulator::spread(const Reaction& reaction, std::string_view actor) {
  world_.shared = reaction.shared;
  if (reaction.notice == Notice::none) return;
  for (auto& [name, session] : world_.sessions) {
    if (name == actor) continue;
    const Reaction heard = model_->hear(world_.shared, session, reaction.notice);
    if (heard.row) ++row_uses_[*heard.row];
    session = {heard.session, session.history};
  }
}

/// A long scenario goes through far more policies than are ever in use at once.
void Simulator::drop_unused_settings() {
  constexpr std::size_t slack = 5'000;
  if (catalog_->weight() + model_->policy_weight() < (8 * weight_in_use_) + slack) return;
  std::vector<Session> in_use;
  for (const auto& [name, session] : world_.sessions) in_use.push_back(session);
  model_->forget_policies();
  catalog_->keep_only(world_.shared, in_use);
  weight_in_use_ = catalog_->weight() + in_use.size();
}

}  // namespace sandcheck::model
