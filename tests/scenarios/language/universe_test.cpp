#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "tests/scenarios/refusal.hpp"
#include "tests/support/catch.hpp"

namespace sandcheck::testing {
namespace {

Condition condition_from(const std::string& text) {
  return parse_universe("always \"x\": " + text).claims.at(0).condition;
}

TEST_CASE("a universe keeps its set-up, its edits, its probes and its properties") {
  const Universe universe = parse_universe(
      "profile cli\nvary managed source server\nproject sandbox on => ok\nvary start cloud\nvary /sandbox "
      "off\n"
      "probe via mcp git\nprobe via mcp git\nrequire deny-wins\nnever “no way”:(stale)\n",
      {"dir/small.universe"});
  CHECK(universe.name == "small");
  CHECK(universe.sessions == 2);
  CHECK(universe.setup.lines.at(0).expected == Answer{Outcome::ok});
  CHECK(universe.varied ==
        std::vector{steps::source(Source::server), steps::set(Side::project, Switch::sandbox, false)});
  CHECK(universe.launches == std::vector{Launch::cloud});
  CHECK(universe.probes == std::vector{Operation{Action::git, {}, {}, Caller::mcp}});
  CHECK(universe.required == std::vector{Property::deny_wins});
  CHECK(universe.claims.at(0).name == "no way");
}

TEST_CASE("not binds tightest, then and, or and implies, which groups to the right") {
  CHECK(condition_from("not stale and can git or can gh implies stale implies can token") ==
        condition_from("(((not stale) and can git) or can gh) implies (stale implies can token)"));
  CHECK(condition_from("(stale implies stale) implies stale") !=
        condition_from("stale implies stale implies stale"));
  CHECK(condition_from("stale and (can git or can gh)").kind == Condition::Kind::conjunction);
  CHECK(condition_from("NOT(can read \"a (b) and\")").operands.at(0).operation.target == "a (b) and");
  CHECK(condition_from("prompt is none") == condition_from("not prompt is open"));
}

TEST_CASE("an after claim takes a step with no session, and is named by its own text") {
  const auto claim = [](std::string_view text) { return parse_universe(text).claims.at(0); };
  CHECK(claim("after /restart: not stale").name == "after /restart-session: not stale");
  CHECK(claim("after /sandbox on: stale").step == steps::in({}, Verb::sandbox_on));
  CHECK(claim("after start cloud: stale").step == steps::start({}, Launch::cloud));
  CHECK(claim("after managed bypass off: stale").step == steps::set(Side::managed, Switch::bypass, false));
  CHECK(claim(R"(after read C:\x: stale)").step.operation.target == R"(C:\x)");
  CHECK(claim("after connect ::1: stale").step.operation.target == "::1");
  CHECK(claim("after \"mine\" cancel: stale").name == "mine");
}

TEST_CASE("a bad universe is refused with its place, cause and likely fix") {
  const auto [text, place, cause] = GENERATE(values<BadCase>({
      {"\n", "", "is empty"},
      {"sessions 0", ":1:10", "give 1 to"},
      {"sessions 1\nsessions 2", ":2:1", "twice"},
      {"vary link a b", ":1:6", "use one of: project, managed, host, start"},
      {"vary project sandbox", ":1:21", "on, off"},
      {"vary start", ":1:11", "--no-sandbox"},
      {"vray host broken", ":1:1", "did you mean `vary`?"},
      {"probe read /x => deny", ":1:15", "unexpected `=>`"},
      {"require deny-win", ":1:9", "did you mean `deny-wins`?"},
      {"never \"x\" stale", ":1:11", "`:` is missing"},
      {"never \"x\": stael", ":1:12", "did you mean `stale`?"},
      {"never \"x\": stale and", ":1:21", "condition is missing"},
      {"never \"x\": (stale", ":1:18", "`)` is missing"},
      {"never \"x\": stale)", ":1:17", "unexpected `)`"},
      {"never \"x\": stale adn stale", ":1:18", "did you mean `and`?"},
      {"never \"x\": status is allow", ":1:22", "never answers `allow`"},
      {"never \"x\": project fail-closed is on", ":1:20", "only managed"},
      {"never \"x\": stale\nalways \"x\": stale", ":2:1", "already a property"},
      {"after status: stale", ":1:7", "use `always`"},
      {"after A cancel: stale", ":1:7", "names no session"},
      {"scenario One\nstart A\nscenario Two", ":3:1", "sandcheck sim"},
  }));
  CAPTURE(text);
  const std::string message = refusal_of([&, &input = text] { return parse_universe(input, {"f"}); });
  CHECK(message.starts_with("f" + place + ": "));
  CHECK_THAT(message, mentions(cause));
}

}  // namespace
}  // namespace sandcheck::testing
