#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "tests/scenarios/refusal.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace sandcheck::testing {
namespace {

std::string reprinted(std::string_view text) {
  std::string printed;
  for (const Scenario& scenario : parse_scenarios(text, {"dir/my.scenario"})) printed += to_text(scenario);
  return printed;
}

TEST_CASE("each kind of line reads as the step that it names") {
  CHECK(parse_step("project dev-tools off") == steps::set(Side::project, Switch::dev_tools, false));
  CHECK(parse_step("/sandbox enable") == steps::set(Side::project, Switch::sandbox, true));
  CHECK(parse_step("project sandbox") == steps::show_default());
  CHECK(parse_step("managed remove blocked-hosts *.x.test") ==
        steps::remove(Side::managed, List::blocked_hosts, "*.x.test"));
  CHECK(parse_step("managed unset readonly") == steps::unset(List::readonly));
  CHECK(parse_step("managed unset fail-closed") == steps::unset(Switch::fail_closed));
  CHECK(parse_step("managed empty readwrite") == steps::empty(List::readwrite));
  CHECK(parse_step("host no-deny") == steps::host(HostState::no_deny));
  CHECK(parse_step("link a ../b") == steps::link("a", "../b"));
  CHECK(parse_step("START Ünï --No-Sandbox") == steps::start("Ünï", Launch::no_sandbox));
  CHECK(parse_step("a /SANDBOX disable") == steps::in("a", Verb::sandbox_off));
  CHECK(parse_step("read /restart") == steps::in("read", Verb::restart));
  CHECK(parse_step("A via lsp rename x y") == steps::operate("A", {Action::rename, "x", "y", Caller::lsp}));
}

TEST_CASE("quotes hold spaces and signs, and a backslash is an ordinary character") {
  const auto path_of = [](const std::string& written) {
    return parse_step("A read " + written).operation.target;
  };
  CHECK(path_of(R"("C:\Program Files\")") == R"(C:\Program Files\)");
  CHECK(path_of(R"("a # b => c")") == "a # b => c");
  CHECK(path_of(R"("say ""hi""")") == R"(say "hi")");
  CHECK(path_of(R"(~/"My Files"/x)") == "~/My Files/x");
  CHECK(path_of("“My Files”") == "My Files");
  CHECK(path_of("/notes/“x”") == "/notes/“x”");
  CHECK(path_of("/c#/it's # a comment") == "/c#/it's");
}

TEST_CASE("a scenario as people save it reads like a clean one") {
  const std::string clean = "scenario Zoë's 設定\nstart A\nA read /データ => allow\n";
  const std::string saved =
      GENERATE(as<std::string>{}, "\uFEFFscenario Zoë's 設定\r\nstart A\r\nA read /データ => allow\r\n",
               "scenario Zoë's 設定\rstart A\rA read /データ => allow",
               "\n  # note\nScenario\tZoë's 設定  # why\n\tstart\tA \n\nA READ /データ=>Allow # so\n",
               "scenario “Zoë's 設定”\nstart\u00A0A\nA\u3000read \u201C/データ\u201D\u00A0=> allow\u200B\n");
  CHECK(reprinted(saved) == clean);
}

TEST_CASE("steps before any title are a scenario named after the file, and each title starts afresh") {
  CHECK(reprinted("profile cli\nstart A\nscenario Next\nstart A\n") ==
        "scenario my\nprofile cli\nstart A\nscenario Next\nstart A\n");
}

TEST_CASE("a flag beats the header") {
  const auto scenarios =
      parse_scenarios("profile cli\nplatform macos\nstart A", {.overrides = {{.profile = "app"}}});
  CHECK(scenarios.at(0).header == Header{.profile = "app", .platform = Platform::macos});
}

TEST_CASE("a bad scenario is refused with its place, cause and likely fix") {
  const auto [text, place, cause] = GENERATE(values<BadCase>({
      {"", "", "no scenario"},
      {"# only a comment", "", "no scenario"},
      {"scenario One\nscenario Two\nstart A", ":1", "has no steps"},
      {"scenario\nstart A", ":1:9", "title is missing"},
      {"profile cli\nscenario One\nstart A", ":1", "belong to no scenario"},
      {"start A\nprofile cli", ":2:1", "comes after a step"},
      {"profile cli\nprofile app", ":2:9", "says otherwise"},
      {"option grant-in-deny=granted", ":1:8", "option NAME VALUE"},
      {"option broken-host declin", ":1:20", "did you mean `decline`?"},
      {"projet sandbox on", ":1:1", "did you mean `project`?"},
      {"strat A", ":1:1", "did you mean `start`?"},
      {"read /data", ":1:1", "needs a session"},
      {"Zoë raed /x", ":1:5", "did you mean `read`?"},
      {"project bypas off", ":1:9", "did you mean `bypass`?"},
      {"project bypass", ":1:15", "use one of: on, off"},
      {"project denied /x", ":1:9", "project add denied"},
      {"project fail-closed on", ":1:9", "only managed"},
      {"start host", ":1:7", "cannot name a session"},
      {"start --sandbox", ":1:7", "name is missing"},
      {"start A —sandbox", ":1:9", "did you mean `--sandbox`?"},
      {"A read /my files", ":1:12", "double quotes"},
      {"A read '/data'", ":1:8", "use double quotes"},
      {"A read \"/data", ":1:8", "never closed"},
      {"A read \"\"", ":1:8", "is empty"},
      {"A read /a\x1b[2J", ":1:10", "control character"},
      {"A read /x -> deny", ":1:11", "=> OUTCOME"},
      {"A read /x =>", ":1:13", "outcome is missing"},
      {"A read /x => denied", ":1:14", "use one of: allow, deny"},
      {"A read /x => ok", ":1:14", "never answers `ok`"},
      {"host ok => refused", ":1:12", "never answers `refused`"},
      {"A history => -1", ":1:14", "number of operations"},
      {"A read /x => deny deny", ":1:19", "unexpected `deny`"},
      {"A connect https://example.test", ":1:11", "no scheme"},
      {"A connect 10.0.0.0/8", ":1:11", "not one host"},
      {"project add allowed-hosts 10.0.0.0/33", ":1:27", "not a CIDR block"},
      {"project add blocked-hosts 10.0.0.256", ":1:27", "not a host name"},
      {"project add blocked-hosts ex*.test", ":1:27", "not a host name"},
      {"start A\nlink a b", ":2:1", "after a `start`"},
      {"link a b\nlink b ~/app/a", ":2:1", "cycle"},
      {"link /a /b\nlink /b/c /d\nlink /d/e /a/c/e/f", ":3:1", "cycle"},
      {"start A\nB status", ":2", "`B` is never started"},
      {"probe read /x", ":1:1", "belongs in a universe"},
      {"project load missing.json", ":1:14", "missing.json: cannot read it"},
      {"start A\nA read /caf\xE9", ":2:12", "save it as UTF-8"},
      {std::string("\xFF\xFEs\0t\0", 6), ":1:1", "UTF-16"},
  }));
  CAPTURE(text);
  const std::string message = refusal_of([&, &input = text] { return parse_scenarios(input, {"f"}); });
  CHECK(message.starts_with("f" + place + ": "));
  CHECK_THAT(message, mentions(cause));
}

TEST_CASE("a path that runs through too many links is refused at its line") {
  std::string path = "/d";
  for (int turn = 0; turn < 50; ++turn) path += "/self";
  for (const std::string& use : {"start A\nA read " + path, "project add denied " + path + "\nhost ok"}) {
    CHECK_THAT(refusal_of([&] { return parse_scenarios("link /d/self /d\n" + use, {"f"}); }),
               mentions("cycle"));
  }
  CHECK_THAT(
      refusal_of([&] { return parse_scenarios("project add denied " + path + "\nlink /d/self /d", {"f"}); }),
      mentions("f:1: the links"));
}

TEST_CASE("a printed scenario spells out what was preloaded and loaded") {
  const Scratch scratch;
  scratch.write("in/b.json", R"({"sandbox": {"allowBypass": false, "gitAuth": false}})");
  scratch.write("in/none.json", "{}");
  scratch.write("in/a.scenario",
                "project load b.json\nstart A --sandbox\nA read /x\nmanaged load none.json\n");
  Settings before;
  before.add(List::denied, "/my keys");
  Notes notes;
  const auto scenarios = read_scenarios(std::vector{scratch.path().string()},
                                        {{}, {std::make_shared<const Settings>(before)}}, &notes);

  CHECK(
      to_text(scenarios.at(0)) ==
      "scenario a\nproject add denied \"/my keys\"\nproject bypass off\nproject remove denied \"/my keys\"\n"
      "start A --sandbox\nA read /x\nmanaged unset sandbox\n");
  CHECK_THAT(notes.at(0), mentions("gitAuth"));
}

TEST_CASE("an id follows the steps, not the title or the outcomes") {
  const auto id = [](std::string_view text) { return id_of(parse_scenarios(text).at(0)); };
  CHECK(id("scenario One\nstart A\nA git => allow") == id("scenario Two\nstart  A\nA git"));
  CHECK(id("start A\nA git") != id("start A\nA gh"));
  CHECK(id("start A") != id("profile cli\nstart A"));
}

}  // namespace
}  // namespace sandcheck::testing
