#include "cli/real/backend_flags.hpp"

#include "sim/simulate.hpp"

namespace sandcheck::cli {

void BackendFlags::declare(Flags& flags) {
  flags.choice("--backend", choice_.name, "The sandbox to run on (default: bwrap)");
  flags.text("--backend-path", "FILE", choice_.path, "The backend's program, if it is not on PATH");
  flags.text("--adapter", "COMMAND", choice_.adapter, "Test your own agent through this adapter");
  jobs_.declare(flags);
}

RunResult BackendFlags::replay(std::span<const Scenario> scenarios, const Progress& progress) const {
  return real::replay(scenarios, backend(), model_oracle(), {.jobs = jobs(), .progress = progress});
}

Oracle model_oracle() {
  return [](const Scenario& scenario) { return sim::predict(scenario); };
}

}  // namespace sandcheck::cli
