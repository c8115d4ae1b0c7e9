#include <fmt/format.h>
#include <rapidcheck.h>
#include <rapidcheck/state.h>

#include <cstdlib>
#include <iostream>

#include "real-backend/lab/isolation.hpp"
#include "real-backend/replay/judge.hpp"
#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "sim/explore/simulate.hpp"
#include "tests/support/random_steps.hpp"
#include "tests/support/real/lab.hpp"

using namespace sandcheck;
using namespace sandcheck::testing;

namespace {

/// Never `git` or `gh`, which are slow.
rc::Gen<Step> any_step() {
  const auto look = rc::gen::apply(steps::in, rc::gen::element<std::string>("A", "B"),
                                   rc::gen::element(Verb::status, Verb::prompt, Verb::history));
  const auto step = rc::gen::weightedOneOf<Step>(
      {{6, any_session_step("A")}, {3, any_session_step("B")}, {2, any_change()}, {1, look}});
  return rc::gen::suchThat(step, [](const Step& one) {
    return one.operation.action != Action::git && one.operation.action != Action::gh;
  });
}

struct RealSide {
  real::Judge* judge = nullptr;
  std::optional<Fault> fault;  ///< of the model that it is held against
  Scenario* last_mismatch = nullptr;
};

/// The model's state is the scenario so far. The stage must know every path beforehand, so each step replays
/// it.
struct TakeStep : rc::state::Command<Scenario, RealSide> {
  Step step = *any_step();

  void apply(Scenario& scenario) const override { scenario.lines.push_back({step}); }

  void run(const Scenario& before, RealSide& side) const override {
    const Scenario scenario = sim::with_outcomes(nextState(before), side.fault);
    const ScenarioResult result = side.judge->run(scenario, sim::predict(scenario, side.fault));
    const std::string troubles = failures_of({.scenarios = {result}});
    if (!troubles.empty()) *side.last_mismatch = scenario;
    RC_ASSERT(troubles == "");
  }

  void show(std::ostream& out) const override { out << to_text(step); }
};

/// "agreed", or else the shrunk scenario on which the two differ.
std::string search_for_mismatch(std::optional<Fault> fault) {
  const auto search = [&](real::Lab& lab, const real::Messenger& send) {
    real::Stage stage(lab, 0);
    const real::Backend backend = real::choose_backend();
    const real::ReplayOptions options;
    real::Judge judge(stage, backend, options);
    Scenario mismatch;
    const auto property = [&] {
      RealSide side{&judge, fault, &mismatch};
      rc::state::check(*any_opening(), side, rc::state::gen::execOneOfWithArgs<TakeStep>());
    };
    // This is the lab's own process, so neither change reaches another test.
    setenv("RC_PARAMS", "seed=1 max_success=200 max_size=30", 1);
    std::cerr.rdbuf(nullptr);
    send(rc::check(property) ? "agreed" : to_text(mismatch));
  };
  std::string answer;
  const real::LabEnd end = real::run_isolated(search, [&](std::string_view message) { answer = message; });
  return answer + end.failure;
}

}  // namespace

TEST_CASE("the model and the real backend agree on random sequences") {
  if (!lab_works()) return;
  CHECK(search_for_mismatch(std::nullopt) == "agreed");
}

TEST_CASE("a faulty model is found out by the real backend, and the sequence is shrunk") {
  if (!lab_works()) return;
  const std::string scenario = search_for_mismatch(Fault::cancel_runs);
  CHECK_THAT(scenario, mentions("cancel => allow"));
  CHECK(parse_scenarios(scenario).at(0).lines.size() <= 6);
}

TEST_CASE("results do not depend on the number of jobs") {
  if (!lab_works()) return;
  std::vector<Scenario> scenarios;
  rc::Random random(7);
  for (int count = 0; count < 100; ++count) {
    Scenario scenario = any_opening()(random.split(), 30).value();
    for (int length = 0; length < 12; ++length)
      scenario.lines.push_back({any_step()(random.split(), 30).value()});
    scenarios.push_back(sim::with_outcomes(scenario));
  }
  const auto observed_with = [&](unsigned jobs) {
    const RunResult run = real::replay(scenarios, real::choose_backend(), model_answers(), {.jobs = jobs});
    CHECK_THAT(failures_of(run), is_nothing());
    std::string text;
    for (const ScenarioResult& scenario : run.scenarios) {
      for (const StepResult& step : scenario.steps)
        text += fmt::format("{} {}\n", step.text, to_text(step.observed.value()));
    }
    return text;
  };
  CHECK(observed_with(1) == observed_with(4));
}
