#include "sim/check/claims.hpp"

#include <algorithm>

namespace sandcheck::sim {
namespace {

void gather_showing(const Condition& condition, const std::string& session, std::vector<Step>& shown) {
  using enum Condition::Kind;
  for (const Condition& operand : condition.operands) gather_showing(operand, session, shown);
  std::optional<Step> step;
  if (condition.kind == status_is) step = steps::in(session, Verb::status);
  if (condition.kind == prompt_is_open) step = steps::in(session, Verb::prompt);
  if (condition.kind == can) step = steps::operate(session, condition.operation);
  if (condition.kind == switch_is && condition.side == Side::project && condition.key == Switch::sandbox) {
    step = steps::show_default();
  }
  if (step && std::ranges::count(shown, *step) == 0) shown.push_back(*step);
}

}  // namespace

Predicate::Predicate(const Condition& condition, const model::Site& site) : condition_(&condition) {
  for (const Condition& operand : condition.operands) operands_.emplace_back(operand, site);
  if (condition.kind == Condition::Kind::can) request_.emplace(condition.operation, site);
}

bool Predicate::holds(model::Model& model, const model::Shared& shared, const model::Session& session) const {
  using enum Condition::Kind;
  const Condition& condition = *condition_;
  const auto of = [&](const Predicate& operand) { return operand.holds(model, shared, session); };
  switch (condition.kind) {
    case negation: return !of(operands_.front());
    case conjunction: return std::ranges::all_of(operands_, of);
    case disjunction: return std::ranges::any_of(operands_, of);
    case implication: return !of(operands_.front()) || of(operands_.back());
    case status_is: return model.status(shared, session) == condition.status;
    case prompt_is_open: return model.act(shared, session, {Verb::prompt}).outcome == Outcome::open;
    case stale: return is_stale(shared, session);
    case can: {
      const Outcome outcome =
          model.act(shared, session, {Verb::operate, Launch::plain, &request_.value()}).outcome;
      met_unspecified_ = met_unspecified_ || outcome == Outcome::unspecified;
      return outcome == Outcome::allow;
    }
    case host_is: return has_host(shared, condition.host);
    case switch_is: break;
  }
  return has_switch(shared, condition.side, condition.key, condition.on);
}

bool Predicate::bites(model::Model& model, const model::Shared& shared, const model::Session& session) const {
  return condition_->kind != Condition::Kind::implication ||
         (operands_.front().holds(model, shared, session) && operands_.back().bites(model, shared, session));
}

bool Predicate::has_met_unspecified() const {
  return met_unspecified_ || std::ranges::any_of(operands_, &Predicate::has_met_unspecified);
}

bool is_step_of(const Claim& claim, const Step& taken) {
  return claim.quantifier == Quantifier::after && claim.step == taken;
}

std::vector<Step> steps_showing(const Condition& condition, const std::string& session) {
  std::vector<Step> shown;
  gather_showing(condition, session, shown);
  std::ranges::stable_partition(shown, is_observation, &Step::verb);
  return shown;
}

}  // namespace sandcheck::sim
