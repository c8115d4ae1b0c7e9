#include "scenarios/settings/settings_file.hpp"

#include "tests/scenarios/refusal.hpp"
#include "tests/support/catch.hpp"

namespace sandcheck::testing {
namespace {

Settings settings_from(std::string_view text) { return parse_settings(text, Side::managed).settings; }

TEST_CASE("every key of a settings file reaches its switch or list") {
  const Settings settings = settings_from(R"({"sandbox": {
    "enabled": true, "allowBypass": false, "failIfUnavailable": true, "addCurrentWorkingDirectory": false,
    "allowDevToolAccess": true, "auth": {"git": false, "gh": true}, "sandboxMcpServers": false, "sandboxLspServers": true,
    "userPolicy": {
      "filesystem": {"readwritePaths": ["/b", "/a", "/b"], "readonlyPaths": [], "deniedPaths": ["C:\\Zo\u00eb"]},
      "network": {"allowOutbound": false, "allowLocalNetwork": true, "blockedHosts": ["::1/128"]}}}})");
  Settings expected;
  using enum Switch;
  for (const Switch key : {sandbox, fail_closed, dev_tools, gh, lsp, local}) expected.set(key, true);
  for (const Switch key : {bypass, workspace, git, mcp, outbound}) expected.set(key, false);
  expected.assign(List::readwrite, {"/a", "/b"});
  expected.assign(List::readonly, {});
  expected.assign(List::denied, {R"(C:\Zoë)"});
  expected.assign(List::blocked_hosts, {"::1/128"});
  CHECK(settings == expected);
}

TEST_CASE("a settings file as people save it reads like a clean one") {
  const std::string saved = GENERATE(
      as<std::string>{}, "\uFEFF{\r\n\t\"sandbox\": {\"enabled\": true,},\r\n}\r\n",
      "{ // old line ends\r\"sandbox\": {\"enabled\": true}}",
      "/* 設定 */ {\"sandbox\": /**/ {\"enabled\": true // да\n}} // end",
      R"({"other": [1e9, null], "enabled": false, "other": 2, "x": {"sandbox": 1}, "sandbox": {"enabled": true}})");
  const SettingsFile file = parse_settings(saved, Side::project);
  CHECK(settings_json(file.settings, Side::project) == "{\"sandbox\":{\"enabled\":true}}\n");
  CHECK(file.unused.empty());
  CHECK(settings_from(R"({"theme": "dark"})") == Settings());
}

TEST_CASE("a key that has no effect is reported with its place and the right key") {
  const auto [text, place, cause] = GENERATE(values<BadCase>({
      {"{\"sandbox\": {\n  \"ghAuth\": false}}", ":2:3",
       "former key, which Copilot ignores; use `sandbox.auth.gh`"},
      {R"({"sandbox": {"deniedPaths": []}})", ":1:14",
       "move it to `sandbox.userPolicy.filesystem.deniedPaths`"},
      {R"({"sandbox": {"network": {"allowOutbound": false}}})", ":1:14",
       "move it to `sandbox.userPolicy.network`"},
      {R"({"sandbox": {"allowbypass": false}})", ":1:14", "did you mean `sandbox.allowBypass`?"},
      {R"({"sandbox": {"auth.git": false}})", ":1:14", "written with dots"},
      {R"({"sandbox.enabled": true})", ":1:2", "written with dots"},
      {R"({"Sandbox": {"enabled": true}})", ":1:2", "did you mean `sandbox`?"},
      {R"({"allowBypass": false})", ":1:2", "move it to `sandbox.allowBypass`"},
      {R"({"sandbox": {"colour\u001b": 1}})", ":1:14", "`sandbox.colour ` is no known key"},
      {R"({"sandbox": {"failIfUnavailable": true}})", ":1:14", "ignored in a user's file"},
      {R"({"sandbox": {"credentials": {"envVars": {}}}})", ":1:30", "not modelled"},
  }));
  CAPTURE(text);
  const SettingsFile file = parse_settings(text, Side::project, "f");
  CHECK(file.settings == Settings());
  REQUIRE(file.unused.size() == 1);
  CHECK(to_text(file.unused.front().location) == "f" + place);
  CHECK_THAT(to_text(file.unused.front()), mentions(cause));
}

TEST_CASE("a bad settings file is refused with its place, cause and likely fix") {
  const auto denying = [](const std::string& json) {
    return "{\"sandbox\": {\"userPolicy\": {\"filesystem\": {\n\"deniedPaths\": " + json + "}}}}";
  };
  const std::vector<BadCase> cases{
      {"", ":1:1", "a file with no settings is {}"},
      {"[]", ":1:1", "the whole file should be an object"},
      {R"({"sandbox": true})", ":1:2", "`sandbox` should be an object, but is a boolean"},
      {R"({"sandbox": {"enabled": "true"}})", ":1:14",
       "`sandbox.enabled` should be true or false, but is a text"},
      {R"({"sandbox": {"enabled": null}})", ":1:14", "but is null"},
      {"{\"sandbox\": {},\n\"sandbox\": {}}", ":2:1", "comes twice, first on line 1"},
      {"{\"a\": 1\n \"b\": 2}", ":2:2", "comma"},
      {"{“sandbox”: {}}", ":1:2", "straight double quotes"},
      {"{\u00A0}", ":1:2", "non-breaking"},
      {"{}}", ":1:3", "too many"},
      {denying(R"("/x")"), ":2:1", "put it between [ and ]"},
      {denying("[7]"), ":2:1", "each entry of"},
      {denying(R"(["/x", ""])"), ":2:23", "is empty"},
      {denying(R"(["C:\Users"])"), ":2:21", "double each backslash"},
      {denying(R"(["C:\temp"])"), ":2:17", "double each backslash"},
      {R"({"sandbox": {"userPolicy": {"network": {"allowedHosts": ["x.test:443"]}}}})", ":1:58", "no port"},
      {std::string("{\0}\0", 4), ":1:2", "UTF-16"},
  };
  for (const BadCase& bad : cases) {
    const std::string message = refusal_of([&] { return parse_settings(bad.text, Side::managed, "f"); });
    CAPTURE(bad.text, message);
    CHECK(message.starts_with("f" + bad.place + ": "));
    CHECK_THAT(message, mentions(bad.cause));
  }
}

}  // namespace
}  // namespace sandcheck::testing
