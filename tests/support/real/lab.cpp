#include "tests/support/real/lab.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "scenarios/language/parse.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::testing {
namespace {

class TamperedHost final : public real::SystemUnderTest {
 public:
  TamperedHost(real::Stage& stage, std::unique_ptr<SystemUnderTest> host, Tamper tamper)
      : stage_(&stage), host_(std::move(host)), tamper_(std::move(tamper)) {}

  void begin(const Header& header, const Preload& preload) override { host_->begin(header, preload); }
  real::Reply perform(const Step& step) override { return host_->perform(step); }
  real::Reply operate(const Step& step, const real::ProbeCommand& command) override {
    return tamper_(*stage_, *host_, step, command);
  }

 private:
  real::Stage* stage_;
  std::unique_ptr<SystemUnderTest> host_;
  Tamper tamper_;
};

}  // namespace

bool lab_works() {
  // It asks only whether things are there, so that a fault of ours cannot turn into a skip.
  static const Finished tried =
      Scratch().run("unshare -Urmnpf --mount-proc bwrap --ro-bind / / true && ls /usr/bin/git /usr/bin/gh");
  if (tried.status == 0) return true;
  if (std::getenv("CI") != nullptr) FAIL("the lab cannot run here: " << tried.err);
  WARN("skipped, since the lab cannot run here: " << tried.err);
  return false;
}

Oracle model_answers() {
  return [](const Scenario& scenario) { return sim::predict(scenario); };
}

RunResult replayed(std::string_view scenarios, const real::Backend& backend, unsigned jobs) {
  return real::replay(parse_scenarios(scenarios), backend, model_answers(), {.jobs = jobs});
}

std::string failures_of(const RunResult& run) {
  std::string text;
  for (const ScenarioResult& scenario : run.scenarios) {
    for (const StepResult& step : scenario.steps) {
      if (step.label == Label::pass || step.unspecified) continue;
      text += fmt::format("{}: {}: {}: {}\n", scenario.title, step.text, word(step.label), step.reason);
    }
  }
  return text;
}

real::Backend tampered(Tamper tamper) {
  real::Backend backend = real::choose_backend();
  backend.make_system = [make = backend.make_system, tamper = std::move(tamper)](real::Stage& stage) {
    return std::make_unique<TamperedHost>(stage, make(stage), tamper);
  };
  return backend;
}

void write_bwrap(const Scratch& scratch, const std::string& script) {
  scratch.write("bin/bwrap",
                fmt::format("#!/bin/sh\nreal='{}'\n{}\n", real::find_program("bwrap").value(), script));
}

std::string rewriting(const std::string& arms) {
  return fmt::format(
      R"(for word; do shift; case "$word" in {} esac; set -- "$@" "$word"; done; exec "$real" "$@")", arms);
}

}  // namespace sandcheck::testing
