#include "sim/check/space.hpp"

#include <cmath>

namespace sandcheck::sim {
namespace {

/// How many groups of `size` sessions there are: tuples, or with symmetry multisets.
double count_groups(std::size_t states, unsigned size, bool symmetry) {
  double groups = 1;
  for (unsigned i = 0; i < size; ++i) {
    groups =
        symmetry ? groups * static_cast<double>(states + i) / (i + 1) : groups * static_cast<double>(states);
  }
  return groups;
}

}  // namespace

Space::Space(const Tables& tables, unsigned sessions, bool symmetry)
    : tables_(&tables),
      others_(sessions - 1),
      symmetry_(symmetry),
      states_(tables.sessions.size()),
      words_(words_for(states_)),
      groups_(std::llround(count_groups(states_, others_, symmetry))) {
  number_groups();
  gather_hops();
}

double Space::bytes_needed(const Tables& tables, unsigned sessions, bool symmetry) {
  const std::size_t states = tables.sessions.size();
  const std::size_t each_group =
      (2 * tables.shared.size() * words_for(states) * sizeof(Word)) + (sessions * sizeof(Id));
  const std::size_t hops = (tables.moves.size() * sizeof(Hop)) + (tables.shared.size() * states * sizeof(Id));
  return (count_groups(states, sessions - 1, symmetry) * static_cast<double>(each_group)) +
         static_cast<double>(hops);
}

Place Space::place_of(NumberedWorld world) const {
  return {row_of(world.shared, std::span(world.sessions).first(others_)), world.sessions.back()};
}

/// Mixed radix or, for sorted groups, the combinatorial number system. Both count the first member fastest.
void Space::number_groups() {
  for (unsigned position = 0; position < others_; ++position) {
    for (std::size_t state = 0; state < states_; ++state) {
      weights_.push_back(symmetry_ ? std::llround(count_groups(state, position + 1, true))
                                   : state * std::llround(count_groups(states_, position, false)));
    }
  }
  std::vector<Id> group(others_);
  members_.reserve(groups_ * others_);
  for (std::uint64_t number = 0; number < groups_; ++number) {
    members_.insert(members_.end(), group.begin(), group.end());
    for (std::size_t i = 0; i < group.size(); ++i) {
      const std::size_t most = symmetry_ && i + 1 < group.size() ? group[i + 1] : states_ - 1;
      if (++group[i] <= most) break;
      group[i] = 0;
    }
  }
}

void Space::gather_hops() {
  first_hop_.reserve((tables_->shared.size() * states_) + 1);
  for (const SharedNode& node : tables_->shared) {
    most_effects_ = std::max(most_effects_, node.effects.size());
    std::vector<Word>& stirred = stirred_.emplace_back(node.effects.size() * words_);
    for (Id session = 0; session < states_; ++session) {
      const Id first = first_hop_.emplace_back(static_cast<Id>(hops_.size()));
      if (node.view_of(session) == no_id) continue;
      for (const Move& move : tables_->moves_of(node.view_of(session))) {
        const std::size_t slot = (move.effect * words_) + (move.session / word_bits);
        const auto hop = std::ranges::find(hops_.begin() + first, hops_.end(), slot, &Hop::slot);
        (hop == hops_.end() ? hops_.emplace_back(Hop{slot, 0}) : *hop).bits |= bit_in_word(move.session);
      }
      for (std::size_t effect = 0; effect < node.effects.size(); ++effect) {
        if (node.effects[effect].heard_by(session) == session) continue;
        set_bit(std::span(stirred).subspan(effect * words_), session);
      }
    }
  }
  first_hop_.push_back(static_cast<Id>(hops_.size()));
}

}  // namespace sandcheck::sim
