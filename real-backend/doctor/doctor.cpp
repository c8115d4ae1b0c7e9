#include "real-backend/doctor/doctor.hpp"

#include <algorithm>

#include "real-backend/backends/choice.hpp"
#include "real-backend/doctor/namespace_advice.hpp"
#include "real-backend/doctor/tunnel_advice.hpp"
#include "real-backend/lab/isolation.hpp"
#include "real-backend/replay/replay.hpp"
#include "scenarios/language/parse.hpp"

namespace sandcheck::real {
namespace {

/// A capability is there if its scenario passes.
struct CapabilityTest {
  std::string name;
  BackendName backend;
  bool needs_namespaces;
  std::string steps;
  std::string success;
  std::string remedy;
};

std::string how_to_get(BackendName name) { return "To get it, " + std::string(install_advice(name)) + "."; }

const std::vector<CapabilityTest>& capability_tests() {
  using enum BackendName;
  const std::string plain_files = "start A\nA write ~/app/a.txt => allow\nA read /srv/a.txt => deny";
  const std::string mend_bubblewrap =
      "Run `sudo apt install bubblewrap`, and see that its `bwrap` is the first on PATH.";
  static const std::vector<CapabilityTest> tests{
      {"bubblewrap", bwrap, false, plain_files, "", mend_bubblewrap},
      {"paths", bwrap, false,
       "project add denied ~/app/keys\nproject add readonly ~/app/docs\nstart A\nA read ~/app/keys/a.txt => "
       "deny\n"
       "A read ~/app/docs/a.txt => allow\nA write ~/app/docs/a.txt => deny",
       "denied and read-only folders hold inside a writable one", mend_bubblewrap},
      {"network", bwrap, true,
       "start A\nA connect example.test => allow\nproject outbound off\nstart B\nB connect example.test => "
       "deny",
       "it can be opened and closed", mend_bubblewrap},
      {"host-rules", bwrap, true,
       "project add allowed-hosts example.test\nstart A\nA connect example.test => allow\n"
       "A connect other.test => deny\nA via no-proxy connect example.test => deny",
       "the proxy is the only way out", mend_bubblewrap},
      {"git", bwrap, true, "start A\nA git => allow\nproject git off\nstart B\nB git => deny",
       "it authenticates only while its switch is on", "Run `sudo apt install git`."},
      {"gh", bwrap, true, "start A\nA gh => allow\nA token => deny\nproject gh off\nstart B\nB gh => deny",
       "it authenticates only while its switch is on, and never holds the token",
       "Run `sudo apt install gh`."},
      {"build", bwrap, false, "start A\nA write task => allow",
       "a commit and a small build work in the sandbox", "Run `sudo apt install git make gcc libc6-dev`."},
      {"landlock", landlock, false, plain_files, "", how_to_get(landlock)},
      {"mxc", mxc, true, plain_files, "", how_to_get(mxc)},
      {"mxc-network", mxc, true, "start A\nA connect example.test => allow",
       "a sandbox of MXC's reaches the network",
       "Get `mxc`, run `sudo apt install slirp4netns iptables util-linux`, and let this user open "
       "/dev/net/tun."},
      {"copilot", copilot, true, plain_files, "", how_to_get(copilot)}};
  return tests;
}

Capability try_namespaces() {
  Capability capability{.name = "namespaces",
                        .finding = "the lab gets its own user, mount, PID and network namespaces"};
  const LabEnd end = run_isolated([](Lab& lab, const Messenger& /*send*/) { lab.require_namespaces(); },
                                  [](std::string_view) {});
  if (end.failure.empty()) return capability;
  capability.label = Label::unsupported;
  capability.finding = end.failure.substr(0, end.failure.find(';'));
  capability.remedy = namespace_remedy();
  return capability;
}

Capability try_capability(const CapabilityTest& test, const Oracle& oracle, bool has_namespaces) {
  const Backend backend = choose_backend({test.backend});
  const RunResult run =
      replay(parse_scenarios("scenario " + test.name + "\nproject sandbox on\n" + test.steps,
                             {.overrides = {{.profile = backend.profile}}}),
             backend, oracle, {.task_path = "task"});
  if (run.interrupted) throw Trouble("interrupted");
  const ScenarioResult& result = run.scenarios.front();
  Capability capability{
      test.name, test.backend != BackendName::bwrap, result.label,
      test.success.empty() ? run.subject.description + " confines a command" : test.success};
  if (result.label == Label::pass) return capability;

  const StepResult& step = *std::ranges::find(result.steps, result.label, &StepResult::label);
  capability.finding = result.label == Label::fail ? step.text + ": " + step.reason
                                                   : step.reason.substr(0, step.reason.find(';'));
  const bool blames_namespaces = test.needs_namespaces || step.reason.find("namespace") != std::string::npos;
  capability.remedy =
      !has_namespaces && blames_namespaces && !capability.optional ? "Mend `namespaces` first." : test.remedy;
  if (step.reason.find(tunnel_device) != std::string::npos)
    capability.remedy = tunnel_remedy().value_or(test.remedy);
  return capability;
}

}  // namespace

std::vector<Capability> examine_host(const Oracle& oracle) {
  std::vector<Capability> capabilities{try_namespaces()};
  const bool has_namespaces = capabilities.front().label == Label::pass;
  bool has_bubblewrap = true;
  for (const CapabilityTest& test : capability_tests()) {
    Capability capability = try_capability(test, oracle, has_namespaces);
    if (test.name == "bubblewrap") {
      has_bubblewrap = capability.label == Label::pass;
    } else if (!has_bubblewrap && !capability.optional && capability.label != Label::pass) {
      capability.remedy = "Mend `bubblewrap` first.";
    }
    capabilities.push_back(std::move(capability));
  }
  return capabilities;
}

Exit exit_of(const std::vector<Capability>& capabilities) {
  Exit status = Exit::held;
  for (const Capability& capability : capabilities) {
    if (capability.optional || capability.label == Label::pass) continue;
    status = worse(status, capability.label == Label::fail ? Exit::broken : Exit::no_verdict);
  }
  return status;
}

}  // namespace sandcheck::real
