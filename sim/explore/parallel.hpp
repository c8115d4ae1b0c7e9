#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <vector>

namespace sandcheck::sim {

/// Calls `work(index)` for each index below `count`, on up to `jobs` threads, and passes on an exception.
template <class Work>
void for_each_index(std::size_t count, unsigned jobs, const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;  // so that the error does not wait for all the other work
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t job = 1; job < std::min<std::size_t>(jobs, count); ++job) {
    others.push_back(std::async(std::launch::async, drain));
  }
  drain();
  for (std::future<void>& other : others) other.get();
}

/// The same for `work(index, bytes)`, where those that run at once share `bytes`. One that returns false, as
/// its share was too small, runs again alone.
template <class Work>
void share_memory(std::size_t count, unsigned jobs, std::uint64_t bytes, const Work& work) {
  const std::size_t at_once = std::clamp<std::size_t>(count, 1, jobs);
  std::vector<std::atomic<bool>> finished(count);
  if (at_once > 1)
    for_each_index(count, jobs, [&](std::size_t index) { finished[index] = work(index, bytes / at_once); });
  for (std::size_t index = 0; index < count; ++index) {
    if (!finished[index]) work(index, bytes);
  }
}

}  // namespace sandcheck::sim
