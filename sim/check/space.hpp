#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/check/tables.hpp"

namespace sandcheck::sim {

/// A world in the tables' numbers. Its last session is the *focus*.
struct NumberedWorld {
  Id shared = 0;
  std::vector<Id> sessions;
};

/// A world's place in a Space.
struct Place {
  std::uint64_t row = 0;
  Id focus = 0;

  bool operator==(const Place&) const = default;
};

/// The worlds of a number of sessions, laid out as a bitmap. A row is a shared state and the states of all
/// sessions but the focus, and has a bit for each state of the focus. A step that the focus does not take
/// moves all the worlds of a row to one other row, so one operation on a word takes it in 64 worlds.
/// With symmetry, the other sessions are kept sorted.
class Space {
 public:
  Space(const Tables& tables, unsigned sessions, bool symmetry);

  /// What a Space and two bitmaps of it would take. It may be too much for an integer.
  static double bytes_needed(const Tables& tables, unsigned sessions, bool symmetry);

  [[nodiscard]] const Tables& tables() const { return *tables_; }
  [[nodiscard]] unsigned sessions() const { return others_ + 1; }
  [[nodiscard]] bool symmetric() const { return symmetry_; }
  [[nodiscard]] std::uint64_t rows() const { return tables_->shared.size() * groups_; }
  [[nodiscard]] std::size_t row_words() const { return words_; }
  [[nodiscard]] Id shared_of(std::uint64_t row) const { return static_cast<Id>(row / groups_); }
  [[nodiscard]] std::span<const Id> others_of(std::uint64_t row) const {
    return std::span(members_).subspan((row % groups_) * others_, others_);
  }
  [[nodiscard]] Place place_of(NumberedWorld world) const;

  class RowStepper;

 private:
  /// Where the focus can go from one view: bits of one word of one effect's image.
  struct Hop {
    std::size_t slot;
    Word bits;
  };

  void number_groups();
  void gather_hops();

  /// Sorts `members` if there is symmetry.
  [[nodiscard]] std::uint64_t row_of(Id shared, std::span<Id> members) const {
    std::uint64_t row = shared * groups_;
    for (std::size_t i = 1; symmetry_ && i < members.size(); ++i) {
      for (std::size_t j = i; j > 0 && members[j] < members[j - 1]; --j)
        std::swap(members[j], members[j - 1]);
    }
    for (std::size_t i = 0; i < members.size(); ++i) row += weights_[(i * states_) + members[i]];
    return row;
  }

  const Tables* tables_;
  unsigned others_;
  bool symmetry_;
  std::size_t states_;  ///< of one session
  std::size_t words_;
  std::uint64_t groups_;                ///< of other sessions
  std::vector<std::uint64_t> weights_;  ///< what each member, at each position, adds to its group's number
  std::vector<Id> members_;             ///< of each group
  std::vector<Hop> hops_;
  std::vector<Id> first_hop_;  ///< by shared state and session state
  std::vector<std::vector<Word>>
      stirred_;  ///< by shared state: for each effect, the bystanders that it changes
  std::size_t most_effects_ = 0;
};

/// Finds the successors of the worlds of a row. Each thread has its own.
class Space::RowStepper {
 public:
  explicit RowStepper(const Space& space)
      : space_(&space),
        words_(space.words_),
        images_(space.most_effects_ * words_),
        heard_(words_),
        group_(space.others_) {}

  /// Takes the focus's own steps from `worlds`. Returns the worlds of the same row that they lead to so far.
  ConstBits move_focus(std::uint64_t row, ConstBits worlds) {
    const Id* const first_hop = &space_->first_hop_[space_->shared_of(row) * space_->states_];
    for_each_bit(worlds, [&](std::size_t focus) {
      for (Id hop = first_hop[focus]; hop < first_hop[focus + 1]; ++hop) {
        images_[space_->hops_[hop].slot] |= space_->hops_[hop].bits;
      }
    });
    return image(quiet);
  }

  /// Takes every other step from `worlds`, and gives `reach(row, worlds)` those successors and the focus's.
  template <class Reach>
  void move_rest(std::uint64_t row, ConstBits worlds, const Reach& reach) {
    const Id shared = space_->shared_of(row);
    const SharedNode& node = space_->tables_->shared[shared];
    const std::span<const Id> others = space_->others_of(row);
    const std::uint64_t group = row - (shared * space_->groups_);
    for (Id id = 0; id < node.effects.size(); ++id) {
      const Effect& effect = node.effects[id];
      const ConstBits next = effect.variation == no_id ? image(id) : heard(shared, id, worlds);
      if (effect.becomes.empty()) {
        reach((effect.to * space_->groups_) + group, next);
      } else {
        tell(effect, others);
        reach(space_->row_of(effect.to, group_), next);
      }
    }
    std::fill_n(images_.begin(), node.effects.size() * words_, 0);

    for (std::size_t actor = 0; actor < others.size(); ++actor) {
      if (space_->symmetry_ && actor > 0 && others[actor] == others[actor - 1]) continue;
      for (const Move& move : space_->tables_->moves_of(node.views[others[actor]])) {
        const Effect& effect = node.effects[move.effect];
        tell(effect, others);
        group_[actor] = move.session;
        reach(space_->row_of(effect.to, group_), heard(shared, move.effect, worlds));
      }
    }
  }

 private:
  [[nodiscard]] ConstBits image(Id effect) const { return {&images_[effect * words_], words_}; }

  void tell(const Effect& effect, std::span<const Id> others) {
    for (std::size_t i = 0; i < others.size(); ++i) group_[i] = effect.heard_by(others[i]);
  }

  /// The states of the focus once it has heard of an effect.
  ConstBits heard(Id shared, Id id, ConstBits worlds) {
    const Effect& effect = space_->tables_->shared[shared].effects[id];
    if (effect.becomes.empty()) return worlds;
    const Word* const stirred = &space_->stirred_[shared][id * words_];
    for (std::size_t i = 0; i < words_; ++i) heard_[i] = worlds[i] & ~stirred[i];
    for (std::size_t i = 0; i < words_; ++i) {
      for_each_bit(worlds[i] & stirred[i], i,
                   [&](std::size_t focus) { set_bit(heard_, effect.becomes[focus]); });
    }
    return heard_;
  }

  const Space* space_;
  std::size_t words_;
  std::vector<Word> images_;  ///< for each effect, where the focus's own steps lead
  std::vector<Word> heard_;
  std::vector<Id> group_;
};

}  // namespace sandcheck::sim
