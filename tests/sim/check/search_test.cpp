#include <rapidcheck/state.h>

#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "sim/check/search.hpp"
#include "sim/check/tables.hpp"
#include "sim/explore/simulate.hpp"
#include "tests/sim/check/plain_search.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_steps.hpp"
#include "tests/support/seeded.hpp"

namespace sandcheck::testing {
namespace {

Universe bench_universe(unsigned sessions, int edits) {
  Universe universe = read_universe(source_file("scenarios/library/universes/bench.universe"));
  universe.sessions = sessions;
  if (edits > 1) universe.varied.push_back(parse_step("project outbound off"));
  if (edits > 2) universe.varied.push_back(parse_step("project git off"));
  return universe;
}

std::uint64_t states_of(const Universe& universe, bool symmetry, unsigned jobs = 2) {
  return sim::check({&universe, 1}, {.symmetry = symmetry, .jobs = jobs}).states;
}

/// Small enough for the plain search: any options, any fault, any set-up.
std::pair<Universe, std::optional<Fault>> random_universe(unsigned sessions, std::size_t varied) {
  const auto one_of = [](const auto& values) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::elementOf(std::vector(values.begin(), values.end())));
  };
  Universe universe{.name = "random", .sessions = sessions};
  for (const Option option : every<Option>) {
    if (!one_of(std::array{false, false, true})) continue;
    universe.setup = with_value(
        universe.setup,
        {option, *rc::gen::resize(rc::kNominalSize,
                                  rc::gen::inRange<std::size_t>(0, facts_of(option).values().size()))});
  }
  for (int i = 0; i < 3; ++i) universe.setup.lines.push_back({*any_change()});
  if (one_of(std::array{false, false, true})) universe.setup.lines.push_back({steps::start("Early")});
  if (one_of(std::array{false, true})) universe.launches.push_back(one_of(every<Launch>));
  universe.varied = *rc::gen::container<std::vector<Step>>(varied, any_change());
  universe.probes = *rc::gen::container<std::vector<Operation>>(2, any_operation());
  const auto fault = one_of(std::array{std::optional<Fault>(), std::optional(one_of(every<Fault>)),
                                       std::optional(one_of(every<Fault>))});
  RC_LOG() << to_text(universe) << (fault ? word(*fault) : "no fault");
  return {universe, fault};
}

/// A session as the tables have it, beside the simulator that runs the MSM afresh at each step.
struct TableCursor {
  const sim::BoundUniverse* stage;
  const sim::Tables* tables;
  model::Simulator simulator;
  sim::Id shared = 0;
  sim::Id session = 0;
};

struct TableStep : rc::state::Command<int, TableCursor> {
  std::size_t die = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, 1000));

  void run(const int& /*unused*/, TableCursor& at) const override {
    const sim::SharedNode& node = at.tables->shared[at.shared];
    const auto moves = at.tables->moves_of(node.views[at.session]);
    if (die % 3 == 0) {
      const sim::Effect& effect = node.effects[1 + ((die / 3) % (node.effects.size() - 1))];
      if (effect.variation == sim::no_id) return;
      for (const Step& step : at.stage->steps_of(effect.variation, node.state)) at.simulator.step(step);
      at.session = effect.heard_by(at.session);
      at.shared = effect.to;
    } else {
      const sim::Move& move = moves[(die / 3) % moves.size()];
      at.simulator.step(steps::by("A", at.stage->repertoire().steps()[move.command]));
      at.session = move.session;
      at.shared = node.effects[move.effect].to;
    }
    const auto spelt = [](const model::Shared& shared, const model::Session& session) {
      return std::tuple(settings_of(shared, Side::project), *shared.managed, shared.host, session.phase,
                        session.on, session.chosen, session.held == nullptr ? Settings() : *session.held);
    };
    const model::World& world = at.simulator.world();
    const bool same = spelt(at.tables->shared[at.shared].state, at.tables->sessions[at.session].state) ==
                      spelt(world.shared, world.session("A"));
    RC_ASSERT(same);
  }
};

}  // namespace

TEST_CASE("The benchmark universe has the states that SPIN and Rumur count") {
  CHECK(states_of(bench_universe(1, 1), false) == 2'112);
  CHECK(states_of(bench_universe(2, 1), false) == 73'472);
  CHECK(states_of(bench_universe(2, 2), false) == 522'240);
  CHECK(states_of(bench_universe(2, 3), false) == 3'928'064);
  CHECK(states_of(bench_universe(3, 1), false) == 2'681'856);
  CHECK(states_of(bench_universe(3, 1), false, 1) == 2'681'856);
  CHECK(states_of(bench_universe(3, 1), false, 7) == 2'681'856);
  CHECK(states_of(bench_universe(1, 1), true) == 2'112);
  CHECK(states_of(bench_universe(3, 1), true) == 484'416);
  CHECK(states_of(bench_universe(3, 2), true) == 6'306'048);
}

TEST_CASE("The tables take each step as the machine does") {
  Universe universe = bench_universe(1, 1);
  universe.setup.header.profile = GENERATE("app", "cli");
  universe.launches = {Launch::sandbox, Launch::cloud};
  const sim::BoundUniverse stage(universe);
  sim::Evaluator evaluator(stage, std::nullopt, {});
  const sim::Tables tables = make_tables(stage, evaluator, {});
  CHECK(falsify(100, [&] {
          TableCursor cursor{&stage, &tables, sim::simulator_after(universe.setup)};
          rc::state::check(0, cursor, rc::state::gen::execOneOfWithArgs<TableStep>());
        }) == "");
}

TEST_CASE("The premises of the proof for any number fail on tables that are not closed") {
  const Universe universe = bench_universe(2, 1);
  const sim::BoundUniverse stage(universe);
  sim::Evaluator evaluator(stage, std::nullopt, {});
  sim::Tables tables = make_tables(stage, evaluator, {});
  REQUIRE(hold_for_any_crowd(tables));
  SECTION("a view is missing") { tables.shared.back().views.back() = sim::no_id; }
  SECTION("an absent session wakes up") { tables.shared.front().effects.back().becomes = {1}; }
  CHECK_FALSE(hold_for_any_crowd(tables));
}

TEST_CASE("The checker finds the states, breaches and least steps that a plain search does") {
  const auto [sessions, varied, cases] =
      GENERATE(std::tuple(1U, 5U, 40), std::tuple(2U, 2U, 40), std::tuple(3U, 1U, 6));
  CHECK(falsify(cases, [count = sessions, lines = varied] {
          const auto [universe, fault] = random_universe(count, lines);
          const PlainResult plain = plain_search(universe, fault);
          for (const bool symmetry : {false, true}) {
            const sim::SearchResult found =
                sim::search_universe(universe, {.symmetry = symmetry, .fault = fault, .jobs = 2});
            RC_ASSERT(found.states == (symmetry ? plain.states_up_to_names : plain.states));
            for (const Property property : every<Property>) {
              if (property == Property::choice_survives_restart) continue;
              RC_LOG() << word(property) << '\n';
              const auto trace_by_name = found.traces.find(sim::breach_of(property));
              RC_ASSERT((trace_by_name != found.traces.end()) == plain.steps_to_breach.contains(property));
              if (trace_by_name != found.traces.end())
                RC_ASSERT(trace_by_name->second.steps.size() == plain.steps_to_breach.at(property));
            }
          }
        }) == "");
}

TEST_CASE("For any number of sessions, a property is violated exactly when it is for up to four") {
  const auto agrees = [] {
    const auto [universe, fault] = random_universe(4, 2);
    const CheckResult four = sim::check({&universe, 1}, {.fault = fault, .jobs = 2});
    const CheckResult any = sim::check({&universe, 1}, {.any_sessions = true, .fault = fault});
    RC_ASSERT(four.complete);
    for (std::size_t i = 0; i < four.properties.size(); ++i) {
      RC_ASSERT(word(any.properties[i].standing) == word(four.properties[i].standing));
    }
  };
  check_seeded(agrees, 60);
}

}  // namespace sandcheck::testing
