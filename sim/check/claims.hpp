#pragma once

#include <optional>
#include <vector>

#include "model/session/model.hpp"
#include "scenarios/language/universe.hpp"

namespace sandcheck::sim {

/// A condition with its operations made ready for the model.
class Predicate {
 public:
  Predicate(const Condition& condition, const model::Site& site);

  [[nodiscard]] bool holds(model::Model& model, const model::Shared& shared,
                           const model::Session& session) const;

  /// False only for an implication whose left side is false: it then holds, and says nothing.
  [[nodiscard]] bool bites(model::Model& model, const model::Shared& shared,
                           const model::Session& session) const;

  /// Whether a `can` has been false only because the model says `unspecified`.
  [[nodiscard]] bool has_met_unspecified() const;

 private:
  const Condition* condition_;
  std::vector<Predicate> operands_;
  std::optional<model::Request> request_;
  mutable bool met_unspecified_ = false;
};

/// Whether `taken` is the step that an `after` claim names.
bool is_step_of(const Claim& claim, const Step& taken);

/// Steps that show a reader the value of each part of a condition, in an order that disturbs it least.
std::vector<Step> steps_showing(const Condition& condition, const std::string& session);

}  // namespace sandcheck::sim
