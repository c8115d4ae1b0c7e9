#include "reports/formats/json.hpp"
#include "tests/support/samples.hpp"

namespace sandcheck::testing {

TEST_CASE("JSON has the fixed keys") {
  const auto json = json_of(reports::results_json(hostile_findings()));
  const auto [pointer, value] = GENERATE(table<std::string, std::string>({
      {"/format_version", "1"},
      {"/exit", "1"},
      {"/generated", "4"},
      {"/check/states", "12"},
      {"/check/complete", "true"},
      {"/check/properties/0/result", "holds"},
      {"/check/properties/1/name", hostile},
      {"/check/properties/1/counterexample", "scenario " + hostile + "\nstart A\n"},
      {"/replay/totals", R"({"pass":1,"fail":1,"inconclusive":1,"unsupported":1,"steps":8,"by_effect":4})"},
      {"/replay/scenarios/1/title", hostile},
      {"/replay/scenarios/1/result", "fail"},
      {"/replay/scenarios/1/steps/1/expected", "deny"},
      {"/replay/scenarios/1/steps/1/observed", "allow"},
      {"/replay/scenarios/1/steps/1/evidence/exit_status", "0"},
      {"/replay/scenarios/1/steps/1/evidence/output", "\x1b[2J\\xff"},
      {"/replay/scenarios/3/steps/1/observed", ""},
  }));
  CHECK(text_at(json, pointer) == value);
}

TEST_CASE("results are read back whole") {
  Findings findings = hostile_findings();
  SECTION("of verify") {}
  SECTION("of check") { findings = {.check = findings.check}; }
  SECTION("of a shard") { findings = {.run = findings.run, .shard = Shard{2, 3, 12, "abcd"}}; }
  SECTION("of accept") {
    findings = {.run = findings.run,
                .receipt = Receipt{
                    "scope", "now", "Ann", "Bo", {{"a", "b", "c"}}, {{"row", "step"}}, {"x"}, {"y"}, {"z"}}};
  }
  const std::string written = reports::results_json(findings);
  CHECK(reports::results_json(reports::parse_results(written, "r.json")) == written);
}

TEST_CASE("a file that is not a result is refused with its cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "not whole JSON"},
      {"{\n\"totals\": {},\n\"scen", "r.json:3"},
      {"[]", "holds no results"},
      {R"({"findings": []})", "holds no results"},
      {R"({"totals": {}})", "`scenarios` is missing"},
      {R"({"totals": {}, "scenarios": 3})", "`scenarios` must be an array"},
      {R"({"totals": {}, "scenarios": [], "format_version": 2})", "version 2"},
      {R"({"totals": {}, "scenarios": [{"title": "t", "result": "psas", "steps": []}]})",
       "did you mean `pass`"},
      {R"({"totals": {}, "scenarios": [{"title": "t", "result": null, "steps": []}]})",
       "`result` must be a string"},
      {R"({"states": -1, "complete": true, "properties": []})", "`states` must be a number"},
  }));
  CHECK_THROWS_WITH(reports::parse_results(text, "r.json"), mentions(message));
}

TEST_CASE("a stored scenario is never better than its steps") {
  ScenarioResult doctored = scenario_labelled("doctored", Label::fail);
  doctored.label = Label::pass;
  const Scratch scratch;
  scratch.write("r.json", reports::results_json({.run = run_of({doctored})}));
  CHECK(scratch.run("sandcheck report r.json").status == 1);
}

}  // namespace sandcheck::testing
