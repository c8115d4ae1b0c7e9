#include "real-backend/replay/work_queue.hpp"

#include <sched.h>

#include <algorithm>
#include <numeric>
#include <tuple>

namespace sandcheck::real {
namespace {

using PathEdits = std::vector<std::tuple<List, std::string_view>>;

PathEdits path_edits_of(const Scenario& scenario) {
  PathEdits edits;
  for (const Line& line : scenario.lines) {
    if (line.step.verb == Verb::add && holds_paths(line.step.list))
      edits.emplace_back(line.step.list, line.step.text);
    if (line.step.verb == Verb::start && !edits.empty()) break;
  }
  std::ranges::sort(edits);
  return edits;
}

}  // namespace

WorkQueue::WorkQueue(std::span<const Scenario> scenarios, unsigned workers, bool by_policy)
    : order_(scenarios.size()), taken_(workers) {
  std::iota(order_.begin(), order_.end(), 0);
  if (!by_policy) return;
  std::vector<PathEdits> edits;
  std::ranges::transform(scenarios, std::back_inserter(edits), path_edits_of);
  std::ranges::sort(order_, {}, [&](std::size_t index) {
    const Header& header = scenarios[index].header;
    return std::tuple_cat(std::tie(header.home, header.workspace, header.cwd, edits[index]),
                          std::tuple(index));
  });
}

std::optional<std::size_t> WorkQueue::take(unsigned worker) {
  const std::size_t stretches = taken_.size();
  for (std::size_t offset = 0; offset < stretches; ++offset) {
    const std::size_t stretch = (worker + offset) % stretches;
    const std::size_t place = (order_.size() * stretch / stretches) + taken_[stretch]++;
    if (place < order_.size() * (stretch + 1) / stretches) return order_[place];
  }
  return std::nullopt;
}

void settle_on_core(unsigned worker, unsigned workers) {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return;
  const auto count = static_cast<unsigned>(CPU_COUNT(&cores));
  if (workers < count) return;
  unsigned seen = 0;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &cores) && seen++ != worker % count) CPU_CLR(core, &cores);
  }
  sched_setaffinity(0, sizeof cores, &cores);
}

}  // namespace sandcheck::real
