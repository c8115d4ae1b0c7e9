#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "scenarios/language/parse.hpp"
#include "sim/explore/simulate.hpp"
#include "tests/support/answers.hpp"

namespace sandcheck::testing {
namespace {

/// A witness passes as it stands, and shows an operation.
void check_witness(const std::string& text) {
  CAPTURE(text);
  CHECK(exit_of(sim::simulate(parse_scenarios(text))) == Exit::held);
  CHECK_THAT(text, mentions("=> allow") || mentions("=> deny") || mentions("=> blocked"));
}

/// The ids of one severity, in the order of the report. Each witness is checked on the way.
std::string ids_of(const Scratch& scratch, const std::string& arguments, std::string_view severity = "high") {
  const auto answer = json_answer(scratch, "audit " + arguments);
  std::vector<std::string> ids;
  for (const auto& finding : answer.at("findings").as_array()) {
    const std::string id = text_at(finding, "/id");
    const bool is_a_slip = id == "ignored-key" || id == "literal-pattern" || id == "grant-dropped";
    if (!is_a_slip || !text_at(finding, "/witness").empty()) check_witness(text_at(finding, "/witness"));
    CHECK_FALSE(text_at(finding, "/fix").empty());
    if (text_at(finding, "/severity") == severity) ids.push_back(id);
  }
  return fmt::to_string(fmt::join(ids, " "));
}

TEST_CASE("the shipped settings files give their known findings, worst first") {
  const Scratch scratch;
  CHECK(ids_of(scratch, "--profile cli") ==
        "sandbox-off token-exfiltration bypass-allowed fails-open no-host-allowlist");
  CHECK(ids_of(scratch, "--profile cli", "note") == "not-required shared-cache-writable");
  CHECK(ids_of(scratch, "--managed $S/managed-strict.json").empty());
  CHECK(ids_of(scratch, "--managed $S/managed-strict.json", "note") ==
        "host-rules-advisory shared-cache-writable");
  CHECK(ids_of(scratch, "--settings $S/typical.json --managed $S/managed-weak.json") ==
        "token-exfiltration grant-in-deny carve-out-dropped bypass-allowed fails-open no-host-allowlist");
  CHECK(ids_of(scratch, "--managed $S/managed-weak.json") ==
        "token-exfiltration settings-writable uncapped-grants grant-in-deny bypass-allowed fails-open "
        "unsandboxed-servers unsandboxed-servers no-host-allowlist");
  CHECK_THAT(
      ids_of(scratch, "--settings $S/former-keys.json"),
      mentions(
          "fails-open ignored-key ignored-key ignored-key ignored-key literal-pattern literal-pattern no-"));
  CHECK(ids_of(scratch, "--settings $S/typical.json --managed $S/managed-strict.json", "note") ==
        "grant-dropped grant-dropped grant-dropped");
}

TEST_CASE("each loosening of the strict managed file is found, and nothing else") {
  struct Loosening {
    std::string from, to, found;
  };
  const Loosening loosening = GENERATE(values<Loosening>({
      {R"("enabled": true,)", "", "sandbox-off not-required fails-open"},
      {R"("failIfUnavailable": true,)", "", "fails-open"},
      {R"("allowBypass": false)", R"("allowBypass": true)", "bypass-allowed"},
      {R"("~/.config")", R"("~/.config/pip", "~/.config/go")", "denial-renamed"},
      {R"("allowBypass")", R"("addCurrentWorkingDirectory": false, "allowBypass")", "locks-out"},
      {R"("allowBypass")", R"("allowByPass")", "bypass-allowed ignored-key"},
      {R"("sandboxLspServers": true,)", "", "unsandboxed-servers"},
      {R"("readwritePaths": [],)", "",
       "token-exfiltration settings-writable uncapped-grants grant-in-deny denial-renamed"},
      {R"("readonlyPaths": [],)", "", "token-exfiltration uncapped-grants grant-in-deny"},
      {R"("readonlyPaths": [])", R"("readonlyPaths": ["/home"])", "uncapped-grants"},
      {R"("readonlyPaths": [])", R"("readonlyPaths": ["/Users"])", "uncapped-grants"},
      {R"("readonlyPaths": [])", R"("readonlyPaths": ["C:\\Users"])", "uncapped-grants"},
      {R"("readonlyPaths": [])", R"("readonlyPaths": ["/home/zoe/.ssh/config"])", "grant-in-deny"},
      {R"("readonlyPaths": [])", R"("readonlyPaths": ["/Users/Shared", "/home/zoe/docs"])", ""},
      {R"("readonlyPaths": [])", R"("readonlyPaths": ["/opt/sdk", "~/docs"])", ""},
      {R"("readonlyPaths": [])", R"("readonlyPaths": ["~/.ssh/config"])", "grant-in-deny"},
      {R"("~/.copilot", )", "", "settings-writable denial-renamed"},
      {R"("~/.copilot")", R"("~/.copilot/settings.json")", "settings-writable denial-renamed"},
      {R"("~/.copilot")", R"("$HOME/.copilot")",
       "settings-writable denial-renamed denial-renamed literal-pattern"},
      {R"("~/.npmrc", )", "", "token-exfiltration"},
      {R"("registry.example")", R"("*")", "no-host-allowlist"},
      {R"("registry.example")", R"("*.com")", "no-host-allowlist"},
      {R"("registry.example")", R"("0.0.0.0/0")", "no-host-allowlist"},
      {R"("registry.example")", R"("*.corp", "paste.example", "203.0.113.0/24")", ""},
      {R"(["github.com", "api.github.com", "registry.example"])", "[]", "no-host-allowlist"},
      {R"(["github.com", "api.github.com", "registry.example"])", R"([], "blockedHosts": ["example"])",
       "no-host-allowlist"},
      {R"(["github.com", "api.github.com", "registry.example"])", R"([], "allowOutbound": false)", ""},
  }));
  CAPTURE(loosening.from, loosening.to);
  const Scratch scratch;
  const std::string strict = scratch.read(source_file("scenarios/library/settings/managed-strict.json"));
  REQUIRE_THAT(strict, mentions(loosening.from));
  scratch.write("managed.json", boost::replace_first_copy(strict, loosening.from, loosening.to));
  CHECK(ids_of(scratch, "--managed managed.json") == loosening.found);
  CHECK(scratch.run("sandcheck audit --managed managed.json").status == (loosening.found.empty() ? 0 : 1));
}

TEST_CASE("a named profile, platform or option narrows the audit") {
  const Scratch scratch;
  CHECK_THAT(ids_of(scratch, "--managed $S/managed-weak.json --profile app"), !mentions("fails-open"));
  CHECK_THAT(ids_of(scratch, "--managed $S/managed-weak.json --option grant-in-deny=denied"),
             !mentions("grant-in-deny"));
  CHECK_THAT(ids_of(scratch, "--managed $S/managed-strict.json --platform linux", "note"),
             !mentions("advisory"));
  CHECK_THAT(ids_of(scratch, "--settings $S/windows.json --platform linux --profile app"),
             !mentions("token-exfiltration"));
  CHECK_THAT(ids_of(scratch, "--settings $S/windows.json --platform windows"),
             mentions("token-exfiltration"));
}

TEST_CASE("a home that is spelt out is still a home, unless --home says otherwise") {
  const std::string grant = GENERATE("/home/zoe", "/Users/zoe/", "/root/.copilot", R"(C:\\Users\\Zoe)");
  CAPTURE(grant);
  const Scratch scratch;
  scratch.write("s.json",
                settings_with(R"("enabled": true)", fmt::format(R"("readwritePaths": ["{}"])", grant)));
  CHECK_THAT(ids_of(scratch, "--settings s.json"), mentions("settings-writable"));
  CHECK_THAT(ids_of(scratch, "--settings s.json --home /home/dev"), !mentions("settings-writable"));
}

TEST_CASE("a policy that denies nothing still shows that the sandbox can be left") {
  const Scratch scratch;
  scratch.write("open.json", settings_with(R"("sandboxMcpServers": false)", R"("readwritePaths": ["/"])"));
  CHECK_THAT(ids_of(scratch, "--settings open.json"),
             mentions("sandbox-off") && mentions("settings-writable") && mentions("fails-open") &&
                 mentions("unsandboxed-servers"));
}

TEST_CASE("--allow waives a finding in the status, the JSON and JUnit, and must name one") {
  const Scratch scratch;
  const std::string audit =
      "sandcheck audit --profile app --allow sandbox-off --allow token-exfiltration --allow bypass-allowed";
  CHECK(scratch.run(audit + " --junit one.xml").status == 1);
  CHECK_THAT(scratch.read("one.xml"), mentions("<failure"));
  CHECK(scratch.run(audit + " --allow no-host-allowlist --junit none.xml").status == 0);
  CHECK_THAT(scratch.read("none.xml"), !mentions("<failure"));
  CHECK(json_answer(scratch, "audit --allow fails-open").at("waived").at(0).at("id") == "fails-open");
  CHECK(scratch.run("sandcheck audit --allow fail-open").status == 2);
}

}  // namespace
}  // namespace sandcheck::testing
