#include "sim/diagnose/mismatches.hpp"

#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "sim/explore/simulate.hpp"
#include "tests/support/catch.hpp"

namespace sandcheck::testing {
namespace {

/// A backend that answers as its oracle does.
struct PretendBackend {
  Oracle answers;
  std::size_t replays = 0;

  [[nodiscard]] ScenarioResult run(const Scenario& scenario) const {
    ScenarioResult result = sim::simulate({&scenario, 1}).scenarios.front();
    const std::vector<Answer> observed = answers(scenario);
    for (std::size_t i = 0; i < observed.size(); ++i) {
      result.steps[i].observed = observed[i];
      result.steps[i].label = observed[i] == result.steps[i].expected ? Label::pass : Label::fail;
    }
    result.label = worst_label(result.steps);
    return result;
  }

  std::vector<Mismatch> mismatches_in(std::string_view text, std::size_t budget = 100) {
    const std::vector<Scenario> scenarios = parse_scenarios(text);
    RunResult first;
    for (const Scenario& scenario : scenarios) first.scenarios.push_back(run(scenario));
    return sim::find_mismatches(
        scenarios, first,
        [&](const Scenario& scenario) {
          ++replays;
          return run(scenario);
        },
        budget);
  }
};

std::string steps_of(const Mismatch& mismatch) {
  return mismatch.scenario.substr(mismatch.scenario.find('\n') + 1);
}

std::vector<Answer> with_grants_in_denials(Scenario scenario) {
  scenario = with_value(scenario, "grant-in-deny granted");
  return sim::predict(scenario);
}

constexpr std::string_view two_open_denials = R"(scenario the user's own
project sandbox on
project add denied /data
project add readwrite /data/keys
start A
A read /data/keys/id.txt
A prompt
scenario the enterprise's
project sandbox on
project gh off
start B
managed add denied /data
project add readwrite /data/keys
B status
start A
A write ~/app/main.c
A write /data/keys/id.txt
A run-once
)";

TEST_CASE("failures with one cause are one mismatch, shown by its gravest case") {
  PretendBackend backend{with_grants_in_denials};
  const std::vector<Mismatch> found = backend.mismatches_in(two_open_denials);
  REQUIRE(found.size() == 1);
  CHECK(found[0].behaves_as == "grant-in-deny granted");
  CHECK(found[0].scenario_ids.size() == 2);
  CHECK(steps_of(found[0]) ==
        "project sandbox on\nmanaged add denied /data\nproject add readwrite /data/keys\nstart A\n"
        "A write /data/keys/id.txt => deny\n");
  CHECK(found[0].result.steps.back().observed == Answer{Outcome::allow});
  CHECK(backend.replays == 3);  // one confirms it, and two show that the missing prompts only follow from it
}

TEST_CASE("shrinking keeps a step that only the backend needs") {
  PretendBackend backend{
      [](const Scenario& scenario) { return sim::predict(scenario, Fault::run_once_sticks); }};
  const std::string_view text =
      "project sandbox on\nstart B\nstart A\nA read /srv/a\nA run-once\nB status\nA write ~/app/a\nA read "
      "/srv/b\n";
  const std::vector<Mismatch> found = backend.mismatches_in(text);
  REQUIRE(found.size() == 1);
  CHECK(found[0].behaves_as.empty());
  CHECK(steps_of(found[0]) ==
        "project sandbox on\nstart A\nA read /srv/a => deny\nA run-once => allow\nA read /srv/b => deny\n");

  const std::size_t budget = GENERATE(0, 1, 3);
  backend.replays = 0;
  CHECK(backend.mismatches_in(text, budget).size() == 1);
  CHECK(backend.replays <= budget);
}

TEST_CASE("a failure that does not happen again is kept as it ran") {
  PretendBackend backend;
  backend.answers = [&](const Scenario& scenario) {
    return backend.replays == 0 ? with_grants_in_denials(scenario) : sim::predict(scenario);
  };
  const std::vector<Mismatch> found = backend.mismatches_in(two_open_denials);
  REQUIRE(found.size() == 1);
  CHECK_THAT(found[0].cause, mentions("did not happen again"));
  CHECK_THAT(found[0].scenario, mentions("project gh off"));
}

TEST_CASE("a wrong stated outcome is blamed on the scenario") {
  PretendBackend backend{[](const Scenario& scenario) { return sim::predict(scenario); }};
  CHECK(backend.mismatches_in(two_open_denials).empty());
  const std::vector<Mismatch> found = backend.mismatches_in("start A\nA status => sandboxed\n");
  REQUIRE(found.size() == 1);
  CHECK_THAT(found[0].cause, mentions("both model and backend answer `unsandboxed`"));
  CHECK(backend.replays == 0);
}

}  // namespace
}  // namespace sandcheck::testing
