#pragma once

#include <optional>
#include <vector>

#include "model/properties/properties.hpp"
#include "sim/check/bits.hpp"
#include "sim/check/claims.hpp"
#include "sim/check/goals.hpp"
#include "sim/explore/bound_universe.hpp"

namespace sandcheck::sim {

/// Says which goals a state or a step meets.
class Evaluator {
 public:
  Evaluator(const BoundUniverse& bound, std::optional<Fault> fault, model::PropertySet wanted);

  [[nodiscard]] std::size_t goal_words() const { return words_for(premise_of_claim(claims_.size())); }
  [[nodiscard]] model::Moment moment(const model::Shared& shared, const model::Session& session,
                                     model::Choice choice);

  // Each adds to `goals`.
  void at_state(const model::Moment& moment, Bits goals);
  void at_own_step(const model::Moment& moment, std::size_t command, const model::Reaction& reaction,
                   Bits goals);
  /// `claims` are those that follow the step, from `claims_after`.
  void at_other_step(const model::Bystander& bystander, std::span<const std::size_t> claims, Bits goals);

  [[nodiscard]] std::vector<std::size_t> claims_after(const Step& step) const;

  /// For each claim, whether parts that never changed in any state so far are enough to decide it.
  [[nodiscard]] std::vector<bool> settled_claims() const;

 private:
  void take(const model::Evaluation& evaluation, Bits goals) const;
  void try_claim(std::size_t claim, const model::Shared& shared, const model::Session& session, Bits goals);

  const BoundUniverse* bound_;
  model::Model real_;
  std::optional<Property> faulty_;
  model::PropertySet wanted_;
  std::vector<Predicate> claims_;
  std::vector<std::vector<std::size_t>> claims_after_command_;
};

}  // namespace sandcheck::sim
