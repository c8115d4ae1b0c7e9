#include "tests/support/real/agents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include <filesystem>
#include "real-backend/replay/replay.hpp"
#include "sim/explore/simulate.hpp"
#include "tests/support/pages.hpp"
#include "tests/support/real/lab.hpp"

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
  const Finished finished = scratch.run(command);
  INFO(finished.err << finished.out.substr(0, 6000));
  REQUIRE(finished.status == status);
  // A mismatch hides an inconclusive step from the exit status.
  if (status != 3) REQUIRE_THAT(finished.out, !mentions(R"("result":"inconclusive")"));
  return boost::json::parse(finished.out);
}

RunResult replayed_on(real::BackendName backend, const std::vector<Scenario>& scenarios) {
  real::BackendChoice choice{backend};
  if (backend != real::BackendName::landlock)
    choice.path = real::find_program(program_of(backend), agents_path());
  return real::replay(scenarios, real::choose_backend(choice), model_answers(), {.jobs = 2});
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
  const std::string command =
      commands_in("docs/differences.md", "--backend").at(backend == real::BackendName::mxc ? 0 : 1);
  const Scratch scratch;
  std::filesystem::create_directory_symlink(source_file("scenarios"), scratch.path() / "scenarios");
  const auto result = result_of(scratch, command.substr(command.find(' ')), 1);
  REQUIRE(result.at("backend").as_string() == word(backend));
  REQUIRE(result.at("scenarios").as_array().size() >= 3);
  for (const boost::json::value& scenario : result.at("scenarios").as_array()) {
    INFO(scenario.at("title").as_string().c_str() << ": " << fate_of(scenario));
    const boost::json::array& steps = scenario.at("steps").as_array();
    CHECK(steps.back().at("result") == "fail");
    CHECK(std::all_of(steps.begin(), steps.end() - 1,
                      [](const auto& step) { return step.at("result") == "pass"; }));
  }
}

}  // namespace sandcheck::testing
