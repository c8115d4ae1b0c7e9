#include "tests/support/samples.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <cstdlib>

#include "model/session/machine.hpp"

namespace sandcheck::testing {

ScenarioResult scenario_labelled(const std::string& title, Label label) {
  const Answer allow{Outcome::allow};
  const Answer deny{Outcome::deny};
  StepResult last{.text = "B read /secret", .session = "B", .line = 3, .expected = deny, .label = label};
  if (label != Label::unsupported) last.observed = label == Label::fail ? allow : deny;
  if (label != Label::pass) last.reason = "a reason";
  const StepResult first{
      .text = "A read /data", .session = "A", .expected = allow, .observed = allow, .by_effect = true};
  return {.id = "id-" + title,
          .title = title,
          .location = {"suite.scenario", 1},
          .label = label,
          .steps = {first, last}};
}

RunResult run_of(std::vector<ScenarioResult> scenarios) {
  return {.subject = {"bwrap", "0.12", "Debian 12", "the reference host"}, .scenarios = std::move(scenarios)};
}

Findings hostile_findings() {
  ScenarioResult failed = scenario_labelled(hostile, Label::fail);
  failed.steps.back().text = "B read " + hostile;
  failed.steps.back().evidence = std::make_shared<Evidence>(
      Evidence{.command = hostile, .exit_status = 0, .log_line = "GET /42", .output = "\x1b[2J\xff"});
  RunResult run = run_of({scenario_labelled("plain pass", Label::pass), failed,
                          scenario_labelled("no control", Label::inconclusive),
                          scenario_labelled("not staged", Label::unsupported)});
  run.mismatches.push_back(
      {hostile, "scenario " + hostile + "\n", failed, "grant-in-deny granted", {failed.id}});
  run.notes.push_back(hostile);
  const Witness witness{"scenario " + hostile + "\nstart A\n", {{"start A", "A", "ok", {hostile}}}, hostile};
  return {.tool_version = "1.2.3",
          .check = CheckResult{.design = "app profile",
                               .states = 12,
                               .properties = {{"deny-wins", "A denial wins.", Standing::holds},
                                              {hostile, hostile, Standing::violated, true, witness}},
                               .universes = {{hostile, 2, 12, true, {hostile}, {hostile}}}},
          .suite = SuiteFacts{4, {{"transitions", 1, 2, {hostile}, {hostile}}}, 7},
          .faults = FaultScore{.caught = {Fault::fail_open}, .missed = {Fault::cancel_runs}},
          .row_uses = std::vector<std::size_t>(model::transition_table().size(), 1),
          .run = run};
}

boost::json::value json_of(const std::string& text) { return boost::json::parse(text); }

std::string text_at(const boost::json::value& json, std::string_view pointer) {
  const boost::json::value& value = json.at_pointer(pointer);
  return value.is_string() ? std::string(value.get_string()) : boost::json::serialize(value);
}

bool have(const std::string& program) {
  if (Scratch().run("command -v " + program).status == 0) return true;
  if (std::getenv("CI") != nullptr) FAIL(program << " is missing");
  WARN("skipped: " << program << " is missing");
  return false;
}

}  // namespace sandcheck::testing
