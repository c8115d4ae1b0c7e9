#include "sim/check/evaluator.hpp"

#include "model/faults/faults.hpp"

namespace sandcheck::sim {

Evaluator::Evaluator(const BoundUniverse& bound, std::optional<Fault> fault, model::PropertySet wanted)
    : bound_(&bound), real_(bound.model().catalog()), wanted_(wanted) {
  if (fault) faulty_ = model::property_broken_by(*fault);
  for (const Claim& claim : bound.universe().claims) claims_.emplace_back(claim.condition, real_.site());
  for (const Step& step : bound.repertoire().steps()) claims_after_command_.push_back(claims_after(step));
}

model::Moment Evaluator::moment(const model::Shared& shared, const model::Session& session,
                                model::Choice choice) {
  model::Model* const model = &bound_->model();
  return {model, faulty_ ? &real_ : model, shared, session, choice, bound_->repertoire().probes()};
}

std::vector<std::size_t> Evaluator::claims_after(const Step& step) const {
  std::vector<std::size_t> following;
  for (std::size_t claim = 0; claim < claims_.size(); ++claim) {
    if (is_step_of(bound_->universe().claims[claim], step)) following.push_back(claim);
  }
  return following;
}

std::vector<bool> Evaluator::settled_claims() const {
  std::vector<bool> settled;
  settled.reserve(claims_.size());
  for (const Predicate& claim : claims_) settled.push_back(!indeterminate(claim.settled()));
  return settled;
}

void Evaluator::take(const model::Evaluation& evaluation, Bits goals) const {
  static_assert(faulty_breach < word_bits);
  goals.front() |= (evaluation.exercised & wanted_).to_ullong() |
                   ((evaluation.broken & wanted_).to_ullong() << count_of<Property>);
}

void Evaluator::try_claim(std::size_t claim, const model::Shared& shared, const model::Session& session,
                          Bits goals) {
  const Quantifier quantifier = bound_->universe().claims[claim].quantifier;
  const bool seeks_truth = quantifier == Quantifier::never || quantifier == Quantifier::sometimes;
  model::Model& model = bound_->model();
  if (seeks_truth || claims_[claim].bites(model, {shared, session})) set_bit(goals, premise_of_claim(claim));
  const boost::tribool value = claims_[claim].holds(model, {shared, session});
  if (indeterminate(value)) set_bit(goals, doubt_of_claim(claim));
  if (value == seeks_truth) set_bit(goals, witness_of_claim(claim));
}

void Evaluator::at_state(const model::Moment& moment, Bits goals) {
  if (wanted_.any()) take(model::evaluate(moment), goals);
  if (is_in(moment.session, model::Phase::absent)) return;
  for (std::size_t claim = 0; claim < claims_.size(); ++claim) {
    claims_[claim].watch(bound_->model(), {moment.shared, moment.session});
    if (bound_->universe().claims[claim].quantifier != Quantifier::after) {
      try_claim(claim, moment.shared, moment.session, goals);
    }
  }
}

void Evaluator::at_own_step(const model::Moment& moment, std::size_t command, const model::Reaction& reaction,
                            Bits goals) {
  const model::Command& taken = bound_->repertoire().commands()[command];
  const model::Evaluation evaluation =
      wanted_.any() ? model::evaluate(moment, taken, reaction) : model::Evaluation();
  take(evaluation, goals);
  if (faulty_ && (evaluation.broken & wanted_)[index_of(*faulty_)]) {
    model::Moment faultless = moment;
    faultless.model = &real_;
    const model::Reaction otherwise = real_.act(moment.shared, moment.session, taken);
    if (!model::evaluate(faultless, taken, otherwise).broken[index_of(*faulty_)])
      set_bit(goals, faulty_breach);
  }
  if (reaction.outcome == Outcome::refused) return;
  for (const std::size_t claim : claims_after_command_[command]) {
    try_claim(claim, reaction.shared, reaction.session, goals);
  }
}

void Evaluator::at_other_step(const model::Bystander& bystander, std::span<const std::size_t> claims,
                              Bits goals) {
  if (wanted_.any()) take(model::evaluate(bystander), goals);
  if (is_in(bystander.after, model::Phase::absent)) return;
  for (const std::size_t claim : claims) {
    if (!is_idle_edit(bound_->model(), bound_->universe().claims[claim].step,
                      {bystander.shared_before, bystander.before}, bystander.shared_after))
      try_claim(claim, bystander.shared_after, bystander.after, goals);
  }
}

}  // namespace sandcheck::sim
