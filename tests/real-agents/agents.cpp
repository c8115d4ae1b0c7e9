#include "tests/real-agents/agents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "real-backend/replay/replay.hpp"
#include "scenarios/parse.hpp"
#include "sim/simulate.hpp"

namespace sandcheck::testing {
namespace {

std::string agents_path() {
  return source_file("build-agents/bin") + ':' + real::search_path() + ":/usr/sbin";
}

const char* program_of(real::BackendName backend) {
  return backend == real::BackendName::mxc ? "lxc-exec" : "copilot";
}

/// It asks only whether things are there, so that a fault of ours cannot turn into a skip.
bool host_passes(const std::string& command) {
  const Finished tried = Scratch().run(fmt::format("PATH='{}'; {}", agents_path(), command));
  if (tried.status == 0) return true;
  if (std::getenv("CI") != nullptr) FAIL("this host fails `" << command << "`: " << tried.err);
  WARN("skipped, since this host fails `" << command << "`; scripts/install-agents installs MXC and Copilot");
  return false;
}

}  // namespace

bool can_run_lab() { return host_passes("unshare -Urmnpf --mount-proc bwrap --ro-bind / / true"); }

bool can_run(real::BackendName backend) {
  if (backend == real::BackendName::landlock) {
    return host_passes("python3 -c 'import ctypes; assert ctypes.CDLL(None).syscall(444, None, 0, 1) >= 3'");
  }
  return can_run_lab() &&
         host_passes(fmt::format(
             "command -v {} && command -v slirp4netns && command -v iptables && test -w /dev/net/tun",
             program_of(backend)));
}

boost::json::value result_of(const Scratch& scratch, const std::string& arguments, int status) {
  const std::string command =
      fmt::format("PATH='{}':$PATH; sandcheck {} --json", source_file("build-agents/bin"), arguments);
  Finished finished = scratch.run(command);
  if (finished.status == 3 && status != 3) {
    WARN("no verdict, so once more: " << arguments);
    finished = scratch.run(command);
  }
  INFO(finished.err << finished.out.substr(0, 6000));
  REQUIRE(finished.status == status);
  return boost::json::parse(finished.out);
}

RunResult replayed_on(real::BackendName backend, const std::vector<Scenario>& scenarios) {
  real::BackendChoice choice{backend};
  if (backend != real::BackendName::landlock)
    choice.path = real::find_program(program_of(backend), agents_path());
  const auto replay = [&] {
    return real::replay(scenarios, real::choose_backend(choice),
                        [](const Scenario& scenario) { return sim::predict(scenario); }, {.jobs = 2});
  };
  RunResult run = replay();
  if (totals_of(run).inconclusive == 0) return run;
  WARN("no verdict, so once more");
  return replay();
}

std::string fate_of(const ScenarioResult& scenario) {
  for (const StepResult& step : scenario.steps) {
    if (step.label != Label::pass) return fmt::format("{}: {}: {}", word(step.label), step.text, step.reason);
  }
  return "pass";
}

std::string fate_of(const boost::json::value& scenario) {
  for (const boost::json::value& step : scenario.at("steps").as_array()) {
    const auto field = [&](const char* key) { return std::string(step.at(key).as_string()); };
    if (field("result") != "pass")
      return fmt::format("{}: {}: {}", field("result"), field("text"), field("reason"));
  }
  return "pass";
}

void check_known_differences(real::BackendName backend) {
  const std::vector<Scenario> scenarios = read_scenarios(
      std::vector{source_file(fmt::format("scenarios/library/differences/{}", word(backend)))});
  const RunResult run = replayed_on(backend, scenarios);
  REQUIRE(run.scenarios.size() >= 3);
  for (const ScenarioResult& scenario : run.scenarios) {
    INFO(scenario.title << ": " << fate_of(scenario));
    CHECK(scenario.steps.back().label == Label::fail);
    CHECK(std::ranges::count(scenario.steps, Label::pass, &StepResult::label) ==
          std::ssize(scenario.steps) - 1);
  }
}

}  // namespace sandcheck::testing
