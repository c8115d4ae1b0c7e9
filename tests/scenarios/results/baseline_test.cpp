#include "reports/text/terminal.hpp"
#include "tests/support/samples.hpp"

namespace sandcheck::testing {
namespace {

Findings against(const RunResult& run, const RunResult& baseline) {
  return {.run = run, .comparison = compare(run, baseline)};
}

Exit exit_against(const RunResult& run, const RunResult& baseline) {
  return conclude(against(run, baseline)).exit;
}

RunResult one_labelled(Label label) { return run_of({scenario_labelled("a", label)}); }

}  // namespace

TEST_CASE("a baseline accepts what it had, and nothing worse") {
  using enum Label;

  const auto [before, now, change, status] = GENERATE(table<Label, Label, Change, Exit>({
      {pass, pass, Change::none, Exit::held},
      {pass, fail, Change::new_mismatch, Exit::broken},
      {pass, unsupported, Change::now_unsupported, Exit::broken},
      {pass, inconclusive, Change::none, Exit::no_verdict},
      {fail, fail, Change::known_mismatch, Exit::held},
      {fail, pass, Change::mended, Exit::held},
      {fail, unsupported, Change::none, Exit::no_verdict},
      {unsupported, unsupported, Change::known_unsupported, Exit::held},
      {unsupported, fail, Change::new_mismatch, Exit::broken},
      {inconclusive, inconclusive, Change::none, Exit::no_verdict},
  }));
  CAPTURE(before, now);
  const Findings findings = against(one_labelled(now), one_labelled(before));
  CHECK(findings.change(0) == change);
  CHECK(conclude(findings).exit == status);
}

TEST_CASE("a known mismatch hides nothing else in its scenario") {
  RunResult run = one_labelled(Label::fail);
  std::vector<StepResult>& steps = run.scenarios.front().steps;
  Exit status = Exit::broken;
  SECTION("another step fails") { steps.front().label = Label::fail; }
  SECTION("the same step fails in another way") { steps.back().observed = Answer{Outcome::unavailable}; }
  SECTION("a step no longer runs") { steps.front().label = Label::unsupported; }
  SECTION("a step is inconclusive") {
    steps.front().label = Label::inconclusive;
    status = Exit::no_verdict;
  }
  CHECK(exit_against(run, one_labelled(Label::fail)) == status);
}

TEST_CASE("a baseline in which nothing ran proves nothing") {
  RunResult run = one_labelled(Label::unsupported);
  run.scenarios.front().steps.front().by_effect = false;
  CHECK(exit_against(run, run) == Exit::no_verdict);
}

TEST_CASE("a pass vanishes only when its id and its title are both gone") {
  RunResult run = one_labelled(Label::pass);
  run.scenarios.front().title = "renamed";
  CHECK(exit_against(run, one_labelled(Label::pass)) == Exit::held);
  run.scenarios.front().id = "edited";
  CHECK(against(run, one_labelled(Label::pass)).comparison->vanished == std::vector<std::string>{"a"});
  CHECK(exit_against(run, one_labelled(Label::pass)) == Exit::broken);
  run.scenarios.front().title = "a";
  CHECK(exit_against(run, one_labelled(Label::pass)) == Exit::held);
}

TEST_CASE("a mended mismatch and another version are pointed out") {
  RunResult before = one_labelled(Label::fail);
  before.subject.version = "0.8";
  before.subject.os = "Ubuntu";
  const std::string text = reports::terminal_text(against(one_labelled(Label::pass), before));
  CHECK_THAT(text, mentions("Mended"));
  CHECK_THAT(text, mentions("another version of the backend: `0.8`, not `0.12`"));
  CHECK_THAT(text, mentions("another OS: `Ubuntu`"));
}

TEST_CASE("--baseline keeps a known mismatch in sight") {
  const Scratch scratch;
  scratch.write("a.scenario", "scenario Wrong\nstart A\nA status => sandboxed\nscenario Right\nstart B\n");
  REQUIRE(scratch.run("sandcheck sim a.scenario --json > base.json").status == 1);
  const Finished known = scratch.run("sandcheck sim a.scenario --baseline base.json");
  CHECK(known.status == 0);
  CHECK_THAT(known.out, mentions("known-mismatch: Wrong"));
  CHECK(scratch.run("sandcheck report base.json --baseline base.json").status == 0);
  CHECK(scratch.run("sandcheck sim a.scenario --baseline base.json --shard 1/2").status == 0);
  CHECK(scratch.run("sandcheck sim a.scenario --baseline a.scenario").status == 2);
}

}  // namespace sandcheck::testing
