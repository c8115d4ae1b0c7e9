#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "scenarios/settings/settings_file.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/questions/diff.hpp"
#include "sim/questions/engine.hpp"
#include "tests/sim/questions/random_settings.hpp"
#include "tests/support/seeded.hpp"

namespace sandcheck::testing {
namespace {

using Pair = std::array<Settings, 2>;

Scenario under(Scenario scenario, Side owner, const Settings& file) {
  (owner == Side::project ? scenario.preload.project : scenario.preload.managed) =
      std::make_shared<const Settings>(file);
  return scenario;
}

bool widens(Action action, Outcome left, Outcome right) {
  // Whether a rule pins its own path in place is nobody's promise.
  if (action == Action::rename || action == Action::erase)
    return !sim::may_succeed(left) && sim::may_succeed(right);
  return left != right && left != Outcome::allow && sim::may_succeed(right);
}

void seek_widening(const Pair& files, Side owner, Dice& dice) {
  for (int i = 0; i < 40; ++i) {
    Scenario scenario{.header = dice.design(),
                      .lines = {{steps::start("A", dice.one_in(2) ? Launch::sandbox : Launch::plain)}}};
    if (owner == Side::project) {
      scenario.header = {scenario.header.profile};
    } else {
      const Places places(scenario.header);
      if (works_in_denial(places, files[0]) && works_in_denial(places, files[1])) continue;
      scenario.preload.project = std::make_shared<const Settings>(dice.user_under(files));
      if (dice.one_in(4)) scenario.preload.source = Source::server;
    }
    std::array sides{sim::simulator_after(under(scenario, owner, files[0])),
                     sim::simulator_after(under(scenario, owner, files[1]))};
    const bool hides_cwd = !scenario.preload.settings(Side::project).is_on(Switch::workspace);
    if (hides_cwd && sides[0].step(steps::operate("A", {Action::read, "/etc"})).answer !=
                         sides[1].step(steps::operate("A", {Action::read, "/etc"})).answer)
      continue;
    for (int j = 0; j < 25; ++j) {
      const Step step = steps::operate("A", dice.operation());
      if (!widens(step.operation.action, outcome_of(sides[0].step(step)), outcome_of(sides[1].step(step))))
        continue;
      scenario.lines.push_back({step});
      RC_FAIL("no widening was found, but\n" + to_text(scenario));
    }
  }
}

TEST_CASE("diff finds each widening that random users find, and each that it finds is one of the whole files",
          "[long]") {
  std::array<int, 2> verdicts{};
  check_seeded(
      [&] {
        Dice dice;
        const Side owner = dice.one_in(3) ? Side::project : Side::managed;
        const Settings old =
            owner == Side::managed && dice.one_in(2) ? dice.strict_managed() : dice.settings(owner, 8);
        const Pair files{old, dice.changed(old, owner)};
        RC_LOG() << word(owner) << '\n' << settings_json(files[0], owner) << settings_json(files[1], owner);
        std::array<sim::DiffSide, 2> sides;
        for (std::size_t i = 0; i < sides.size(); ++i)
          sides[i].overrides.preload = under({}, owner, files[i]).preload;
        const sim::DiffResult result = sim::diff(sides);
        RC_ASSERT(result.complete());
        for (const sim::Difference& difference : result.differences) {
          RC_LOG() << difference.scenario;
          const Scenario steps = parse_scenarios(difference.scenario).front();
          for (std::size_t i = 0; i < sides.size(); ++i) {
            RC_ASSERT(last_answer(under(steps, owner, files[i])) == difference.answers[i]);
            RC_ASSERT(exit_of(sim::simulate(parse_scenarios(difference.witnesses[i].scenario))) ==
                      Exit::held);
          }
        }
        const bool is_wider = exit_of(result, sim::Direction::wider) == Exit::broken;
        ++verdicts[is_wider ? 1 : 0];
        if (!is_wider) seek_widening(files, owner, dice);
      },
      60);
  CHECK(verdicts[0] > 12);
  CHECK(verdicts[1] > 12);
}

}  // namespace
}  // namespace sandcheck::testing
