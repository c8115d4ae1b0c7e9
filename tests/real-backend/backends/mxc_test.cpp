#include "scenarios/language/parse.hpp"
#include "tests/support/pages.hpp"
#include "tests/support/real/agents.hpp"

namespace sandcheck::testing {
namespace {

TEST_CASE("the CI page's baseline accepts MXC's known differences", "[external]") {
  if (!can_run(real::BackendName::mxc)) return;
  const Scratch scratch;
  REQUIRE(scratch.run("cp -r $LIBRARY/differences/mxc suite").status == 0);
  CHECK(statuses_of(scratch, commands_in("docs/ci.md", "--baseline")) == "10");
}

TEST_CASE("a generated suite finds MXC's grant inside a denial and its renamed parent", "[external]") {
  if (!can_run(real::BackendName::mxc)) return;
  const Scratch scratch;
  scratch.write("plain.universe", "sessions 1\nproject sandbox on\nprobe read /srv/a.txt\n");
  const auto replay = result_of(scratch, "verify plain.universe --backend mxc", 1).at("replay");
  CHECK(replay.at("totals").at("inconclusive") == 0);
  const auto& mismatches = replay.at("mismatches").as_array();
  REQUIRE(mismatches.size() == 2);
  CHECK(mismatches[0].at("behaves_as") == "grant-in-deny granted");
  CHECK_THAT(serialize(mismatches[1].at("scenario")), mentions("denied") && mentions("A rename"));
  for (const auto& mismatch : mismatches) {
    CHECK(parse_scenarios(mismatch.at("scenario").as_string()).at(0).lines.size() <= 5);
  }
}

TEST_CASE("MXC enforces the network and credentials") {
  if (!can_run(real::BackendName::mxc)) return;
  const RunResult run = replayed_on(real::BackendName::mxc, parse_scenarios(R"(project sandbox on
start Open
Open connect a.test => allow
Open git => allow
Open token => deny
project add allowed-hosts a.test
start Filtered
Filtered connect a.test => allow
Filtered connect b.test => deny
Filtered via no-proxy connect a.test => deny
project outbound off
start Closed
Closed connect a.test => deny
)"));
  CHECK(fate_of(run.scenarios.at(0)) == "pass");
}

TEST_CASE("MXC still has its known differences", "[external]") {
  if (can_run(real::BackendName::mxc)) check_known_differences(real::BackendName::mxc);
}

TEST_CASE("a program that is not the backend gives no verdict") {
  if (!can_run_lab()) return;
  const Scratch scratch;
  scratch.write("s.scenario", "start A --sandbox\nA read /srv/a.txt => deny\n");
  scratch.write("impostor", "#!/bin/sh\necho not today\n");
  const std::string backend = GENERATE("mxc", "copilot");
  const auto result = result_of(scratch, "replay s.scenario --backend-path impostor --backend " + backend, 3);
  CHECK(result.at("totals").at("pass") == 0);
}

}  // namespace
}  // namespace sandcheck::testing
