#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <vector>

#include "sim/generate/criteria.hpp"
#include "sim/generate/script.hpp"

namespace sandcheck::sim {

/// Walks universes, tells the criteria what they can reach, and writes a scenario for each item that has
/// none.
class Coverer {
 public:
  explicit Coverer(Criteria& criteria) : criteria_(&criteria) {}

  /// Counts what the universe can reach by any of its steps, and writes nothing.
  void count_reachable(const Script& script, bool with_pairs);

  void cover_transitions(Script& script, std::vector<Scenario>& suite);
  void cover_pairs(Script& script, std::vector<Scenario>& suite);
  /// Only those that no measured scenario covers.
  void cover_verdicts(Script& script, std::vector<Scenario>& suite);

 private:
  [[nodiscard]] std::vector<Labelled> labels_of(const Stepper& stepper) const;
  /// True the first time that it is asked about an item.
  bool claim(Criterion criterion, std::optional<Item> item);

  Criteria* criteria_;
  std::array<boost::unordered_flat_set<Item>, count_of<Criterion>> written_;
};

}  // namespace sandcheck::sim
