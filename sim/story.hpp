#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/vocabulary/property_names.hpp"
#include "scenarios/scenario.hpp"

namespace sandcheck::model {
struct World;
}

namespace sandcheck::sim {

struct StoryStep {
  std::string text;  ///< the step, without its outcome
  std::string session;
  std::string outcome;
  std::vector<std::string> changes;  ///< such as "A: running -> prompting"
  bool is_setup = false;
};

/// A scenario that shows something, and the same told step by step.
struct Witness {
  std::string scenario;  ///< text that `sim` runs
  std::vector<StoryStep> story;
  std::string moral;  ///< what it shows, in a sentence
};

/// What one step changed, a phrase for each thing.
std::vector<std::string> changes_between(const model::World& before, const model::World& after);

/// Runs the scenario, states each outcome that matters, and notes what each step changed.
Witness tell(Scenario scenario, std::size_t setup_steps, std::string moral,
             std::optional<Fault> fault = std::nullopt);

}  // namespace sandcheck::sim
