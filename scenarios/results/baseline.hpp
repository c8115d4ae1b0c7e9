#pragma once

#include <span>
#include <string>
#include <vector>

#include "scenarios/results/results.hpp"

namespace sandcheck {

/// How a scenario stands against an earlier run.
SANDCHECK_WORDS(Change, none, known_mismatch, known_unsupported, new_mismatch,
                now_unsupported,  ///< something that passed no longer runs
                mended)
constexpr auto words_of(Change /*tag*/) { return names_but<Change>({{Change::none, ""}}); }

struct ScenarioName {
  std::string id;
  std::string title;
};

struct Comparison {
  std::vector<Change> changes;        ///< one for each scenario of the run
  std::vector<std::string> vanished;  ///< titles of the earlier passes that are gone
  std::vector<std::string> warnings;  ///< the baseline was made on something else

  [[nodiscard]] std::size_t count(Change change) const;
};

/// A mismatch is known only if the same steps went wrong in the same way. `elsewhere` names the scenarios
/// that other shards run, which have not vanished.
Comparison compare(const RunResult& run, const RunResult& baseline,
                   std::span<const ScenarioName> elsewhere = {});

/// The exit status of a run, less what the baseline accepts and plus what has got worse.
Exit exit_of(RunResult run, const Comparison& comparison, bool allow_unsupported);

}  // namespace sandcheck
