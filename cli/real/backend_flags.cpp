#include "cli/real/backend_flags.hpp"

#include <algorithm>
#include "sim/diagnose/mismatches.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::cli {

void BackendFlags::declare(Flags& flags) {
  flags.choice("--backend", choice_.name, "The sandbox to run on (default: bwrap)");
  flags.text("--backend-path", "FILE", choice_.path, "The backend's program, if it is not on PATH");
  flags.text("--adapter", "COMMAND", choice_.adapter, "Test your own agent through this adapter");
  jobs_.declare(flags);
}

void BackendFlags::declare_for_replay(Flags& flags) {
  declare(flags);
  flags.toggle("--no-shrink", no_shrink_, "Report each mismatch as it ran, with no further replays");
}

RunResult BackendFlags::replay(std::span<const Scenario> scenarios, const Progress& progress) const {
  const real::Backend chosen = backend();
  RunResult run = real::replay(scenarios, chosen, model_oracle(), {.jobs = jobs(), .progress = progress});
  const auto replay_again = [&](const Scenario& scenario) -> std::optional<ScenarioResult> {
    if (run.interrupted) return std::nullopt;
    RunResult again = real::replay({&scenario, 1}, chosen, model_oracle());
    run.interrupted = again.interrupted;
    return again.interrupted ? std::nullopt : std::optional(std::move(again.scenarios.front()));
  };
  const std::size_t budget = chosen.is_reference_host ? 500 : 60;  // an agent takes seconds to start
  run.mismatches = sim::find_mismatches(scenarios, run, replay_again, no_shrink_ ? 0 : budget, progress);
  return run;
}

Oracle model_oracle() {
  return [](const Scenario& scenario) { return sim::predict(scenario); };
}

}  // namespace sandcheck::cli
