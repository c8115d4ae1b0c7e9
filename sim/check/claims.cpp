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

template <class Atom>
boost::tribool Predicate::evaluate(const Atom& value_of) const {
  using enum Condition::Kind;
  const Condition::Kind kind = condition_->kind;
  if (kind == negation) return !operands_.front().evaluate(value_of);
  if (kind == implication)
    return !operands_.front().evaluate(value_of) || operands_.back().evaluate(value_of);
  if (kind != conjunction && kind != disjunction) return value_of(*this);
  const bool decisive = kind == disjunction;
  boost::tribool value = !decisive;
  for (const Predicate& operand : operands_) {
    value = decisive ? value || operand.evaluate(value_of) : value && operand.evaluate(value_of);
    if (value == decisive) break;
  }
  return value;
}

boost::tribool Predicate::atom_at(model::Model& model, const model::View& at) const {
  using enum Condition::Kind;
  const Condition& condition = *condition_;
  const auto& [shared, session] = at;
  switch (condition.kind) {
    case status_is: return model.status(shared, session) == condition.status;
    case prompt_is_open: return model.act(shared, session, {Verb::prompt}).outcome == Outcome::open;
    case stale: return is_stale(shared, session);
    case can: {
      const Outcome outcome =
          model.act(shared, session, {Verb::operate, Launch::plain, &request_.value()}).outcome;
      return outcome == Outcome::unspecified ? boost::tribool(boost::indeterminate)
                                             : outcome == Outcome::allow;
    }
    case host_is: return has_host(shared, condition.host);
    case switch_is: return has_switch(shared, condition.side, condition.key, condition.on);
    case negation:
    case conjunction:
    case disjunction:
    case implication: break;
  }
  return holds(model, at);
}

boost::tribool Predicate::holds(model::Model& model, const model::View& at) const {
  return evaluate([&](const Predicate& atom) { return atom.atom_at(model, at); });
}

bool Predicate::bites(model::Model& model, const model::View& at) const {
  return condition_->kind != Condition::Kind::implication ||
         (static_cast<bool>(operands_.front().holds(model, at)) && operands_.back().bites(model, at));
}

void Predicate::watch(model::Model& model, const model::View& at) {
  using enum Condition::Kind;
  for (Predicate& operand : operands_) operand.watch(model, at);
  if (condition_->kind == host_is || condition_->kind == switch_is || condition_->kind == stale)
    (atom_at(model, at) ? was_true_ : was_false_) = true;
}

boost::tribool Predicate::settled() const {
  return evaluate([](const Predicate& atom) {
    return atom.was_true_ == atom.was_false_ ? boost::tribool(boost::indeterminate) : atom.was_true_;
  });
}

std::vector<Operation> operations_in(const Claim& claim) {
  std::vector<Step> steps = steps_showing(claim.condition, {});
  if (claim.quantifier == Quantifier::after) steps.push_back(claim.step);
  std::vector<Operation> operations;
  for (const Step& step : steps) {
    if (step.verb == Verb::operate) operations.push_back(step.operation);
  }
  return operations;
}

Universe with_named_probes(Universe universe) {
  for (const Claim& claim : universe.claims) {
    for (Operation& operation : operations_in(claim)) {
      if (std::ranges::count(universe.probes, operation) == 0)
        universe.probes.push_back(std::move(operation));
    }
  }
  return universe;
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
