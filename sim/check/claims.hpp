#pragma once

#include <boost/logic/tribool.hpp>
#include <optional>
#include <vector>

#include "model/session/view.hpp"
#include "scenarios/language/universe.hpp"

namespace sandcheck::sim {

/// A condition with its operations made ready for the model.
class Predicate {
 public:
  Predicate(const Condition& condition, const model::Site& site);

  /// Indeterminate where it rests on an operation that is `unspecified`.
  [[nodiscard]] boost::tribool holds(model::Model& model, const model::View& at) const;

  /// False only for an implication whose left side is false: it then holds, and says nothing.
  [[nodiscard]] bool bites(model::Model& model, const model::View& at) const;

  /// Notes the values here of its parts that only a `vary` line or an edit can change.
  void watch(model::Model& model, const model::View& at);
  /// Its value as far as the parts that were never seen to change decide it.
  [[nodiscard]] boost::tribool settled() const;

 private:
  template <class Atom>
  [[nodiscard]] boost::tribool evaluate(const Atom& value_of) const;
  [[nodiscard]] boost::tribool atom_at(model::Model& model, const model::View& at) const;

  const Condition* condition_;
  std::vector<Predicate> operands_;
  std::optional<model::Request> request_;
  bool was_true_ = false;
  bool was_false_ = false;
};

/// Whether `taken` is the step that an `after` claim names.
bool is_step_of(const Claim& claim, const Step& taken);

/// Those that it asks about, or follows.
std::vector<Operation> operations_in(const Claim& claim);
/// The universe, with each operation that a claim names among its probes.
Universe with_named_probes(Universe universe);

/// Steps that show a reader the value of each part of a condition, in an order that disturbs it least.
std::vector<Step> steps_showing(const Condition& condition, const std::string& session);

}  // namespace sandcheck::sim
