#include "scenarios/language/parse.hpp"
#include "tests/support/real/agents.hpp"

namespace sandcheck::testing {
namespace {

std::string field_where(const boost::json::value& list, std::string_view key, std::string_view value,
                        std::string_view field) {
  for (const auto& item : list.as_array()) {
    if (item.at(key).as_string() == value) return std::string(item.at(field).as_string());
  }
  FAIL("there is no " << value);
  return {};
}

TEST_CASE("Copilot confirms the model's findings, and its lifecycle", "[external]") {
  if (!can_run(real::BackendName::copilot)) return;
  const Scratch scratch;
  const auto checked = result_of(scratch, "check $LIBRARY/universes/carve-out.universe", 1);
  scratch.write("suite/1.scenario",
                field_where(checked.at("properties"), "name", "managed-only-tightens", "counterexample"));
  const auto audited = result_of(scratch, "audit --profile cli", 1);
  scratch.write("suite/2.scenario",
                field_where(audited.at("findings"), "id", "token-exfiltration", "witness"));
  scratch.write("suite/0.scenario", R"(scenario A running session keeps its old policy until /restart
project sandbox on
project add readwrite /data
start A
project add denied /data/keys
A read /data/keys/id.txt => allow
A /restart
A read /data/keys/id.txt => deny
A run-once => allow
A via builtin write /data/keys/id.txt => deny
A disable-sandbox => allow
A status => opted-out
A history => 3
A /sandbox disable
project sandbox => off

scenario A missing bubblewrap
host broken
start A --sandbox
A write ~/app/main.c => unavailable
A close
managed sandbox on
managed fail-closed on
A resume => blocked
)");
  const auto result = result_of(scratch, "replay suite --backend copilot --jobs 2", 0);
  CHECK(result.at("totals").at("pass") == 4);
  CHECK_THAT(scratch.read(source_file("scripts/install-agents")),
             mentions("copilot@" + std::string(result.at("backend_version").as_string()) + ' '));
}

TEST_CASE("Copilot still has its known differences", "[external]") {
  if (can_run(real::BackendName::copilot)) check_known_differences(real::BackendName::copilot);
}

TEST_CASE("a file that Copilot cannot read is not tidied up for it") {
  const Scratch scratch;
  scratch.write("m.json", "// ours\n{}");
  const std::string command = GENERATE("verify", "accept", "replay $LIBRARY/scenarios");
  const Finished finished = scratch.run("sandcheck " + command + " --backend copilot --managed m.json");
  CHECK(finished.status == 2);
  CHECK_THAT(finished.err, mentions("m.json:1:1: Copilot CLI cannot read"));
}

TEST_CASE("what cannot be staged on Copilot is unsupported", "[external]") {
  if (!can_run(real::BackendName::copilot)) return;
  const RunResult run = replayed_on(real::BackendName::copilot, parse_scenarios(R"(scenario the app
start A
scenario a server
profile cli
managed source server
scenario a prompt that we had to close
profile cli
start A --sandbox
A read /srv/a.txt => deny
managed bypass off
A prompt => none
)"));
  CHECK_THAT(fate_of(run.scenarios.at(0)), mentions("unsupported") && mentions("--profile cli"));
  CHECK_THAT(fate_of(run.scenarios.at(1)), mentions("unsupported: managed source server"));
  CHECK_THAT(fate_of(run.scenarios.at(2)), mentions("unsupported: A prompt"));
}

}  // namespace
}  // namespace sandcheck::testing
