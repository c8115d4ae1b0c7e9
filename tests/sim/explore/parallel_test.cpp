#include "sim/explore/parallel.hpp"

#include <mutex>
#include <thread>

#include "tests/support/catch.hpp"

namespace sandcheck::testing {

TEST_CASE("Searches that run at once share the memory limit, and one that needs it all runs alone") {
  constexpr std::uint64_t limit = 1000;
  std::mutex mutex;
  std::uint64_t granted = 0;
  std::uint64_t most_granted = 0;
  std::vector<int> finished(8);
  sim::share_memory(finished.size(), 4, limit, [&](std::size_t index, std::uint64_t bytes) {
    std::unique_lock lock(mutex);
    most_granted = std::max(most_granted, granted += bytes);
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    lock.lock();
    granted -= bytes;
    const bool fits = index % 4 != 0 || bytes == limit;
    finished[index] += fits ? 1 : 0;
    return fits;
  });
  CHECK(most_granted == limit);
  CHECK(finished == std::vector(8, 1));
}

}  // namespace sandcheck::testing
