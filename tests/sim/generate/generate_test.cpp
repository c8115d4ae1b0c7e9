#include <algorithm>
#include <map>
#include <set>

#include "scenarios/language/print.hpp"
#include "sim/diagnose/shrink.hpp"
#include "sim/explore/walk.hpp"
#include "sim/generate/criteria.hpp"
#include "sim/generate/identify.hpp"
#include "sim/generate/suite.hpp"
#include "sim/questions/universes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenarios.hpp"

namespace sandcheck::testing {
namespace {

std::string suite_text(const Suite& suite) {
  std::string text;
  for (const Scenario& scenario : suite.scenarios) text += to_text(scenario);
  return text;
}

std::size_t longest(const Suite& suite) {
  return std::ranges::max(suite.scenarios, {}, [](const Scenario& scenario) { return scenario.lines.size(); })
      .lines.size();
}

const Coverage& coverage_of(const Suite& suite, std::string_view beginning) {
  return *std::ranges::find_if(suite.coverage,
                               [&](const Coverage& one) { return one.criterion.starts_with(beginning); });
}

std::vector<Outcome> answers_from(sim::Stepper& stepper, sim::View at,
                                  const std::vector<sim::Letter>& letters) {
  std::vector<Outcome> answers;
  for (const sim::Letter letter : letters) {
    const model::Reaction then = stepper.take(at, letter);
    answers.push_back(then.outcome);
    at = view_after(then);
  }
  return answers;
}

void check_transitions_suite(const std::string& profile) {
  const std::vector universes = sim::built_in_universes({{profile}});
  const Suite suite = sim::generate(universes);
  for (const Coverage& coverage : suite.coverage) CHECK(coverage.covered == coverage.reachable);
  CHECK(coverage_of(suite, "combinations").reachable > 2000);
  CHECK(suite.faults.missed.empty());
  CHECK(longest(suite) <= 36);
  const std::string text = suite_text(suite);
  CHECK(failures_in(text) == "");
  CHECK(text == suite_text(sim::generate(universes, {.jobs = 2})));
  std::set<std::string> titles;
  for (const Scenario& scenario : suite.scenarios) titles.insert(scenario.title);
  CHECK(titles.size() == suite.scenarios.size());
}

void check_minimal_suite(const std::string& profile) {
  const Suite suite = sim::generate(sim::built_in_universes({{profile}}), {.minimal = true});
  CHECK(suite.scenarios.size() <= 30);
  CHECK(longest(suite) <= 15);
  CHECK(suite.faults.missed.empty());
  CHECK(coverage_of(suite, "rows").uncovered.empty());
  CHECK(coverage_of(suite, "rows").unreachable.size() < model::transition_table().size() / 2);
}

}  // namespace

TEST_CASE("The transitions suite covers all that is reachable, catches every fault, and never varies") {
  check_transitions_suite("app");
}

TEST_CASE("The steps that end a scenario tell each state of a session from every other") {
  const Universe universe = sim::built_in_universes().front();
  const sim::StepFilter anything = [](const Step& /*step*/) { return true; };
  const sim::Script script(universe, anything);
  sim::Stepper stepper = script.stepper(false);
  std::vector<sim::View> reached;
  sim::walk_session(stepper, script.start(), [&](const sim::Edge& edge) {
    if (edge.letter == 0) reached.push_back(edge.from);
    return true;
  });
  // Nothing shows what a blocked session holds, nor a switch that its next launch resets.
  const auto visible = [](model::Session session) {
    if (session.phase == model::Phase::blocked)
      session = {nullptr, session.phase, session.on && session.chosen, session.chosen};
    return session;
  };
  std::set<std::string> confused;
  for (const sim::View& truth : reached) {
    std::map<const Settings*, std::vector<sim::Letter>> endings;
    for (const sim::View& rival : reached) {
      if (truth.shared != rival.shared || visible(truth.session) == visible(rival.session)) continue;
      std::vector<sim::Letter>& ending = endings[rival.session.held];
      if (ending.empty())
        ending = identifying_steps(stepper, truth, rival.session, universe.probes, anything);
      if (answers_from(stepper, truth, ending) == answers_from(stepper, rival, ending)) {
        confused.insert(to_text(situation_of(truth)) + " with " + to_text(situation_of(rival)));
      }
    }
  }
  CHECK(reached.size() > 2000);
  CHECK(confused == std::set<std::string>());
}

TEST_CASE("The minimal suite is small, takes every row and catches every fault") {
  check_minimal_suite("app");
}

TEST_CASE("Both suites are as good for the documented CLI", "[long]") {
  check_transitions_suite("cli-documented");
  check_minimal_suite("cli-documented");
}

TEST_CASE("The minimal suite of the observed CLI catches every fault", "[long]") {
  const Suite suite = sim::generate(sim::built_in_universes({{"cli"}}), {.minimal = true});
  CHECK(suite.faults.missed.empty());
  CHECK(coverage_of(suite, "rows").uncovered.empty());
}

TEST_CASE("The pairs suite covers every two consecutive transitions, which the other does not") {
  const std::vector universes{parse_universe("vary project sandbox on\nvary host broken\nprobe read /srv/a")};
  const Suite pairs = sim::generate(universes, {.cover = sim::Cover::pairs});
  CHECK(coverage_of(pairs, "pairs").reachable > 100);
  CHECK(coverage_of(pairs, "pairs").uncovered.empty());
  CHECK(pairs.scenarios.size() > sim::generate(universes).scenarios.size());
  CHECK_FALSE(coverage_of(pairs, "rows").unreachable.empty());
}

TEST_CASE("A suite for a person has no step that takes an administrator, and says what it leaves") {
  const Suite suite =
      sim::generate(sim::built_in_universes(), {.minimal = GENERATE(false, true), .by_hand = true});
  for (const char* step : {"\nmanaged ", "\nhost ", " --sandbox", " via mcp", " history"}) {
    CHECK(suite_text(suite).find(step) == std::string::npos);
  }
  CHECK_FALSE(coverage_of(suite, "rows").uncovered.empty());
  CHECK(std::ranges::count(suite.faults.missed, Fault::fail_open) == 1);
  CHECK(std::ranges::count(suite.faults.caught, Fault::opt_out_leaks) == 1);
}

TEST_CASE("Random scenarios follow their seed, and those that expose a fault are shrunk") {
  const std::vector universes = sim::built_in_universes();
  sim::GenerateOptions options{.cover = sim::Cover::random, .seed = 7, .count = 200};
  const std::string text = suite_text(sim::generate(universes, options));
  CHECK(failures_in(text) == "");
  CHECK(text == suite_text(sim::generate(universes, options)));
  options.seed = 8;
  options.fault = Fault::cancel_runs;
  const Suite suite = sim::generate(universes, options);
  CHECK(suite.scenarios.size() == 200);
  const auto shrunk = std::ranges::find_if(
      suite.scenarios, [](const Scenario& one) { return one.title.ends_with("cancel-runs"); });
  REQUIRE(shrunk != suite.scenarios.end());
  CHECK(shrunk->lines.size() < 12);
  CHECK(failures_in(to_text(*shrunk), Fault::cancel_runs) != "");
}

TEST_CASE("Shrinking leaves only the steps and settings that matter") {
  Settings settings;
  settings.set(Switch::sandbox, true);
  settings.assign(List::denied, {"/a", "~/app/keys", "/z"});
  const Scenario whole =
      parse_scenarios("start B\nstart A\nhost ok\nA read keys/id.txt\nA cancel\nB end",
                      {.overrides = {.preload = {std::make_shared<const Settings>(settings)}}})
          .front();
  const Scenario least = sim::shrink(whole, [](const Scenario& scenario) {
    return std::ranges::count(scenario.lines, Answer{Outcome::deny}, &Line::expected) > 0;
  });
  CHECK(to_text(least).ends_with(
      "\nproject sandbox on\nproject add denied ~/app/keys\nstart A\nA read keys/id.txt => deny\n"));
}

TEST_CASE("A scenario that fails anyway catches no fault") {
  CHECK(sim::fault_score(parse_scenarios("project sandbox on\nstart A\nA status => unsandboxed"))
            .caught.empty());
  CHECK(sim::fault_score(parse_scenarios("project sandbox on\nstart A\nA status => sandboxed")).caught ==
        std::vector{Fault::start_ignores_default});
}

}  // namespace sandcheck::testing
