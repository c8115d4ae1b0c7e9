#include "real-backend/backends/copilot/saved_settings.hpp"
#include "real-backend/doctor/tunnel_advice.hpp"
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

TEST_CASE("Copilot's servers, credentials and later steps are staged", "[external]") {
  if (!can_run(real::BackendName::copilot)) return;
  const RunResult run = replayed_on(real::BackendName::copilot, parse_scenarios(R"(scenario all in one session
profile cli
start A
A detach => ok
A /sandbox on => ok
A via mcp read /data/a.txt => deny
A via lsp read /data/a.txt => deny
A via lsp write ~/.m2/repository/a.txt => allow
A via builtin connect a.example => allow
A git => allow
A gh => allow
A token => deny
A read /data/a.txt => deny
A allow-path => allow
A /add-dir /srv => ok
A delete /srv/a.txt => allow
A /new => ok
A close => ok
A via detached write /data/a.txt => allow
A resume => ok
A history => 0
)"));
  CHECK(fate_of(run.scenarios.at(0)) == "pass");
}

TEST_CASE("the saved settings are read whatever else Copilot has put there") {
  const Settings saved = real::settings_in_saved_file(R"(// by Copilot
    {"beep": "no", "sandbox": {"enabled": true, "auth": 3,
     "userPolicy": {"network": {"allowedHosts": ["10.0.0.0/8", {}]}}},})");
  Settings expected;
  expected.set(Switch::sandbox, true);
  expected.add(List::allowed_hosts, "10.0.0.0/8");
  CHECK(saved == expected);
  CHECK(real::settings_in_saved_file(real::saved_file_with(saved)) == saved);
}

TEST_CASE("the remedy for the tunnel device fits what is wrong with it") {
  const Scratch scratch;
  const std::string device = std::string(scratch.path()) + "/tun";
  CHECK_THAT(real::tunnel_remedy(device).value_or(""),
             mentions("modprobe tun") && mentions("--device /dev/net/tun"));
  scratch.write("tun", "");
  CHECK_FALSE(real::tunnel_remedy(device));
  CHECK_THAT(real::tunnel_remedy_for(EACCES), mentions("chmod 0666 /dev/net/tun"));
}

TEST_CASE("Copilot still has its known differences", "[external]") {
  if (can_run(real::BackendName::copilot)) check_known_differences(real::BackendName::copilot);
}

TEST_CASE("a file that Copilot cannot read is not tidied up for it", "[external]") {
  if (!can_run(real::BackendName::copilot)) return;
  const Scratch scratch;
  scratch.write("m.json", R"(// ours
{"sandbox": {"userPolicy": {"filesystem": {"deniedPaths": ["~/app/keys"]}}}})");
  scratch.write("a.scenario", "start A\nA status => sandboxed\nA read ~/app/keys/a.txt => allow\n");
  CHECK(
      result_of(scratch, "replay a.scenario --backend copilot --managed m.json", 0).at("totals").at("pass") ==
      1);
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
