#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/explore/stepper.hpp"
#include "sim/generate/suite.hpp"

namespace sandcheck::sim {

SANDCHECK_WORDS(Criterion, transitions, pairs, rows, verdicts)
constexpr auto words_of(Criterion /*tag*/) {
  return names_but<Criterion>({{Criterion::transitions, "combinations of state, step and outcome"},
                               {Criterion::pairs, "pairs of consecutive transitions"},
                               {Criterion::rows, "rows of the transition table"},
                               {Criterion::verdicts, "verdicts of the policy"}});
}

/// One thing that a suite should cover, as a number that is the same in every universe.
using Item = std::uint64_t;

/// A step in the terms of the criteria.
struct Labelled {
  const Step* step = nullptr;
  std::uint16_t kind = 0;   ///< steps of one kind count as one in a combination
  std::uint32_t probe = 0;  ///< an operation's own number
};

/// Says which items a step covers, and keeps count of those that can be reached.
class Criteria {
 public:
  /// With `by_kind`, all edits of one side count as one step, and so do operations that differ only in
  /// target.
  explicit Criteria(bool by_kind) : by_kind_(by_kind) {}

  Labelled label(const Step& step);

  /// Nothing, for a step that changes nothing and tells no session anything.
  static std::optional<Item> transition(const View& from, const Labelled& step, const model::Reaction& then);
  static std::optional<Item> verdict(const Labelled& step, const model::Reaction& then);
  /// What a session remembers of its last transition, to pair it with the next; 0 before the first.
  static std::uint32_t memory_after(std::uint32_t memory, const model::Reaction& then);
  static std::optional<Item> pair(std::uint32_t memory, const model::Reaction& then);

  void reach(Criterion criterion, std::optional<Item> item) {
    if (item) reachable_[index_of(criterion)].try_emplace(*item, false);
  }
  [[nodiscard]] bool is_reachable(Criterion criterion, Item item) const {
    return reachable_[index_of(criterion)].contains(item);
  }

  /// Runs the scenario on the model and marks all that it covers.
  void measure(const Scenario& scenario);
  [[nodiscard]] bool is_covered(Criterion criterion, Item item) const {
    return reachable_[index_of(criterion)].at(item);
  }
  [[nodiscard]] bool all_covered(Criterion criterion) const;
  void forget_measures();

  [[nodiscard]] Coverage coverage(Criterion criterion) const;
  [[nodiscard]] const std::vector<std::size_t>& row_uses() const { return row_uses_; }
  [[nodiscard]] std::string describe(Criterion criterion, Item item) const;

 private:
  class Names {
   public:
    std::uint32_t number(const std::string& name);
    [[nodiscard]] const std::string& operator[](std::size_t number) const { return names_[number]; }

   private:
    std::map<std::string, std::uint32_t> numbers_;
    std::vector<std::string> names_;
  };

  void cover(const View& from, const Labelled& step, const model::Reaction& then, std::uint32_t& memory);
  [[nodiscard]] std::string describe_transition(Item item) const;
  [[nodiscard]] std::vector<std::string> unreachable(Criterion criterion) const;

  bool by_kind_;
  Names kinds_;
  Names probes_;
  std::array<boost::unordered_flat_map<Item, bool>, count_of<Criterion>> reachable_;  ///< and whether covered
  std::vector<std::size_t> row_uses_ = std::vector<std::size_t>(model::transition_table().size());
};

}  // namespace sandcheck::sim
