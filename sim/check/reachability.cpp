#include "sim/check/reachability.hpp"

#include <atomic>

#include "sim/explore/parallel.hpp"

namespace sandcheck::sim {
namespace {

/// Order does not matter to reachability, so it sweeps the bitmap until nothing is left to expand. Rows
/// gather worlds while they wait, and are expanded far fewer times than level by level.
class Sweeper {
 public:
  explicit Sweeper(const Space& space)
      : space_(&space),
        words_(space.row_words()),
        reached_(space.rows() * words_),
        expanded_(reached_.size()) {}

  void seed(const Place& place) {
    reached_[(place.row * words_) + (place.focus / word_bits)] |= bit_in_word(place.focus);
  }

  /// Returns whether there was anything to expand.
  bool sweep(std::uint64_t first_row, std::uint64_t end_row) {
    Space::RowStepper stepper(*space_);
    std::vector<Word> worlds(words_);
    std::vector<Word> fresh(words_);
    const auto reach = [words = words_, reached = reached_.data()](std::uint64_t row, ConstBits next) {
      for (std::size_t i = 0; i < words; ++i) {
        std::atomic<Word>& word = reached[(row * words) + i];
        if ((next[i] & ~word.load(std::memory_order_relaxed)) != 0)
          word.fetch_or(next[i], std::memory_order_relaxed);
      }
    };
    bool worked = false;
    for (std::uint64_t row = first_row; row < end_row; ++row) {
      for (std::size_t i = 0; i < words_; ++i)
        fresh[i] = reached_[(row * words_) + i].load(std::memory_order_relaxed);
      if (!claim(row, fresh, fresh)) continue;
      worked = true;
      worlds = fresh;
      while (claim(row, stepper.move_focus(row, fresh), fresh)) add_bits(worlds, fresh);
      stepper.move_rest(row, worlds, reach);
    }
    return worked;
  }

  [[nodiscard]] Reachable count() const {
    const Tables& tables = space_->tables();
    Reachable reachable{.goals = std::vector<Word>(tables.goal_words)};
    std::vector<Word> seen(words_);
    const std::uint64_t groups = space_->rows() / tables.shared.size();
    for (Id shared = 0; shared < tables.shared.size(); ++shared) {
      std::ranges::fill(seen, 0);
      for (std::uint64_t row = shared * groups; row < (shared + 1) * groups; ++row) {
        const ConstBits worlds = std::span(expanded_).subspan(row * words_, words_);
        add_bits(seen, worlds);
        // Of the ways to write one world, exactly one has its greatest session as the focus.
        const bool sorted = space_->symmetric() && space_->sessions() > 1;
        reachable.states += count_from(worlds, sorted ? space_->others_of(row).back() : 0);
      }
      for_each_bit(seen, [&](std::size_t focus) {
        add_bits(reachable.goals, tables.goals_of(tables.shared[shared].views[focus]));
      });
    }
    return reachable;
  }

 private:
  /// Marks `worlds` as expanded, and leaves in `fresh` those that were not.
  bool claim(std::uint64_t row, ConstBits worlds, Bits fresh) {
    Word any = 0;
    for (std::size_t i = 0; i < words_; ++i) {
      Word& expanded = expanded_[(row * words_) + i];
      fresh[i] = worlds[i] & ~expanded;
      any |= fresh[i];
      if (fresh[i] != 0) expanded |= fresh[i];
    }
    return any != 0;
  }

  static std::uint64_t count_from(ConstBits worlds, Id least) {
    std::uint64_t count = std::popcount(worlds[least / word_bits] >> (least % word_bits));
    for (const Word word : worlds.subspan((least / word_bits) + 1)) count += std::popcount(word);
    return count;
  }

  const Space* space_;
  std::size_t words_;
  std::vector<std::atomic<Word>> reached_;
  std::vector<Word> expanded_;  ///< each row belongs to one thread in a sweep
};

}  // namespace

Reachable find_reachable(const Space& space, std::span<const NumberedWorld> seeds, unsigned jobs,
                         const Progress& progress) {
  constexpr std::uint64_t rows_per_task = 2048;
  Sweeper sweeper(space);
  for (const NumberedWorld& seed : seeds) sweeper.seed(space.place_of(seed));
  const std::uint64_t tasks = (space.rows() + rows_per_task - 1) / rows_per_task;
  std::atomic<bool> worked = true;
  for (bool forward = true; worked.exchange(false); forward = !forward) {
    for_each_index(tasks, jobs, [&](std::uint64_t turn) {
      const std::uint64_t first = (forward ? turn : tasks - 1 - turn) * rows_per_task;
      if (sweeper.sweep(first, std::min(first + rows_per_task, space.rows()))) worked = true;
      if (progress) progress("searching", turn, tasks);
    });
  }
  return sweeper.count();
}

}  // namespace sandcheck::sim
