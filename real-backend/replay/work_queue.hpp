#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "scenarios/language/scenario.hpp"

namespace sandcheck::real {

/// Hands each scenario to one worker. A worker has a stretch of the queue to itself, and then helps the
/// others.
class WorkQueue {
 public:
  /// `by_policy` puts scenarios with like path lists together, so that a worker's live sandboxes get used
  /// again.
  WorkQueue(std::span<const Scenario> scenarios, unsigned workers, bool by_policy);

  /// The index of a scenario. Any thread may call.
  std::optional<std::size_t> take(unsigned worker);

 private:
  std::vector<std::size_t> order_;
  std::vector<std::atomic<std::size_t>> taken_;  ///< from each stretch
};

/// If there is a worker for each core, keeps this thread and the processes that it starts on one core.
/// A worker and its probe take turns, and a wake-up across cores costs more than most operations.
void settle_on_core(unsigned worker, unsigned workers);

}  // namespace sandcheck::real
