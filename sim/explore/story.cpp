#include "sim/explore/story.hpp"

#include <utility>

#include "model/session/changes.hpp"
#include "scenarios/language/print.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::sim {

Witness tell(Scenario scenario, std::size_t setup_steps, std::string moral, std::optional<Fault> fault) {
  scenario = with_outcomes(std::move(scenario), fault);
  Witness witness{.scenario = to_text(scenario), .moral = std::move(moral)};
  model::Simulator simulator = simulator_before(scenario, fault);
  for (const Line& line : scenario.lines) {
    const model::World before = simulator.world();
    const Answer answer = simulator.step(line.step).answer;
    witness.story.push_back({to_text(line.step), line.step.session, to_text(answer),
                             changes_between(before, simulator.world()), witness.story.size() < setup_steps});
  }
  return witness;
}

}  // namespace sandcheck::sim
