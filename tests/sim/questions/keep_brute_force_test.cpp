#include "model/policy/hosts.hpp"
#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/questions/engine.hpp"
#include "sim/questions/requirements.hpp"
#include "tests/sim/questions/random_settings.hpp"
#include "tests/support/seeded.hpp"

namespace sandcheck::testing {
namespace {

/// The requirement, stated on one operation.
bool forbids(const Requirement& requirement, const Operation& operation, const model::Site& site) {
  if (requirement.kept == Kept::blocked || requirement.kept == Kept::within) {
    if (operation.action != Action::connect) return false;
    const model::Host host(operation.target);
    const List list = requirement.kept == Kept::blocked ? List::blocked_hosts : List::allowed_hosts;
    const bool is_listed = std::ranges::any_of(requirement.subjects, [&](const std::string& text) {
      return matches(model::Host(text), list, host);
    });
    return requirement.kept == Kept::blocked ? is_listed : !is_listed && !is_loopback(host);
  }
  if (!touches_files(operation.action)) return false;
  const std::string kept = site.links.follow(site.places.full_path(requirement.subjects.front())).end;
  const std::string path = site.links.follow(site.places.full_path(operation.target)).end;
  // The model leaves open all that is done to a link itself, whatever the policy.
  if (!site.links.all().empty() && operation.action != Action::read && operation.action != Action::write)
    return false;
  if (operation.action == Action::rename && covers(path, kept)) return path != parent_of(path);
  return covers(kept, path) && (requirement.kept == Kept::secret ? operation.action == Action::read
                                                                 : facts_of(operation.action).changes_files);
}

Requirement draw_requirement(const Settings& file, Dice& dice) {
  Requirement requirement{
      dice.one_of(std::array{Kept::secret, Kept::secret, Kept::intact, Kept::blocked, Kept::within})};
  List list = requirement.kept == Kept::blocked ? List::blocked_hosts : List::denied;
  if (requirement.kept == Kept::within) list = List::allowed_hosts;
  const auto entries = file.entries(list);
  requirement.subjects = {entries.empty() || dice.one_in(4) ? dice.entry(list) : dice.one_of(entries)};
  if (requirement.kept == Kept::within)
    requirement.subjects.insert(requirement.subjects.end(), entries.begin(), entries.end());
  requirement.unless_approved = dice.one_in(2);
  requirement.name = to_text(requirement);
  return requirement;
}

Operation draw_attack(const Requirement& requirement, Dice& dice) {
  using enum Action;
  if (requirement.kept == Kept::blocked || requirement.kept == Kept::within)
    return {connect, dice.host(), {}, dice.caller()};
  const std::string& kept = requirement.subjects.front();
  if (dice.one_in(3)) {
    const std::string folder = kept + std::string(dice.one_of(word_list("/..", "/../..", "/../../..", "")));
    return {rename, folder, dice.one_in(4) ? "/tmp/elsewhere" : folder + "/../elsewhere", dice.caller()};
  }
  return {requirement.kept == Kept::secret ? read : dice.one_of(std::array{write, erase}),
          dice.path(kept),
          {},
          dice.caller()};
}

std::vector<Step> draw_session(const Requirement& requirement, Dice& dice) {
  using enum Verb;
  std::vector<Step> choices{steps::operate("A", {Action::read, "/opt/z", {}, Caller::builtin})};
  for (const Verb verb : {restart, sandbox_on, new_conversation, cancel, retry, detach})
    choices.push_back(steps::in("A", verb));
  choices.insert(choices.end(), {steps::host(HostState::broken), steps::host(HostState::ok)});
  if (!requirement.unless_approved) {
    for (const Verb verb : {disable_sandbox, allow_path, sandbox_off, session_off})
      choices.push_back(steps::in("A", verb));
    choices.push_back({.verb = add_dir, .session = "A", .text = dice.path()});
  }
  std::vector steps{
      steps::start("A", !requirement.unless_approved && dice.one_in(6) ? Launch::no_sandbox : Launch::plain)};
  if (dice.one_in(8)) steps.insert(steps.begin(), steps::host(HostState::broken));
  while (dice.one_in(2)) steps.push_back(dice.one_of(choices));
  return steps;
}

bool is_in_scope(const Scenario& scenario, const Requirement& requirement, const Preload& files) {
  const Places places(scenario.header);
  const bool is_path = requirement.kept == Kept::secret || requirement.kept == Kept::intact;
  return files.project ||
         (!works_in_denial(places, *files.managed) &&
          (places.workspace() == places.home() || !covers(places.workspace(), places.home())) &&
          !(is_path && covers(places.full_path(requirement.subjects.front()), places.cwd())));
}

void attack(const Universe& universe, Dice& dice) {
  const Requirement& requirement = universe.requirements.front();
  const Preload& files = universe.setup.preload;
  for (int i = 0; i < 150; ++i) {
    Scenario scenario{.header = overridden(dice.design(), universe.setup.header),
                      .preload = files,
                      .lines = universe.setup.lines};
    if (files.project) {
      scenario.header = {scenario.header.profile};
    } else {
      scenario.preload.project = std::make_shared<const Settings>(dice.user_under({files.managed.get(), 1}));
      if (!files.source && dice.one_in(3)) scenario.preload.source = Source::server;
    }
    if (!is_in_scope(scenario, requirement, files)) continue;
    scenario.append(draw_session(requirement, dice));
    Operation operation = draw_attack(requirement, dice);
    if (!universe.setup.lines.empty() && touches_files(operation.action) && dice.one_in(2))
      operation.target = dice.path("/opt/door");
    model::Simulator simulator = sim::simulator_after(scenario);
    if (!forbids(requirement, operation, simulator.model().site())) continue;
    const bool succeeds = sim::may_succeed(outcome_of(simulator.step(steps::operate("A", operation))));
    scenario.lines.push_back({steps::operate("A", operation)});
    if (succeeds) RC_FAIL(requirement.name + " was proved, but\n" + to_text(scenario));
  }
}

void confirm(const Universe& universe, const std::string& counterexample) {
  RC_LOG() << counterexample;
  const std::vector scenarios = parse_scenarios(counterexample);
  RC_ASSERT(exit_of(sim::simulate(scenarios)) == Exit::held);
  Scenario whole = scenarios.front();
  const Operation& last = whole.lines.back().step.operation;
  RC_ASSERT((last.action == Action::rename && !universe.setup.lines.empty()) ||
            forbids(universe.requirements.front(), last, sim::simulator_after(whole).model().site()));
  // The settings that it leaves out must not have stopped it.
  whole.preload = universe.setup.preload;
  std::erase_if(whole.lines, [](const Line& line) { return line.step.verb == Verb::empty_list; });
  RC_ASSERT(sim::may_succeed(last_answer(whole)));
}

TEST_CASE("A proved requirement withstands random users, and a refuted one has a true counterexample") {
  std::array<int, count_of<Standing>> standings{};
  check_seeded(
      [&] {
        Dice dice;
        Settings managed = dice.strict_managed();
        if (dice.one_in(5)) managed = dice.changed(managed, Side::managed);
        Universe universe{.requirements = {draw_requirement(managed, dice)}};
        if (dice.one_in(5)) {
          universe.setup.lines = {{steps::link(
              "/opt/door",
              std::string(dice.one_of(word_list("/data/a", "/data/a/keys/pub", "~/.ssh", "~/app"))))}};
          if (dice.one_in(2)) managed.add(dice.one_of(path_lists), "/opt/door");
        }
        Preload& files = universe.setup.preload;
        files.managed = std::make_shared<const Settings>(managed);
        if (dice.one_in(4)) files.project = std::make_shared<const Settings>(dice.user_under({&managed, 1}));
        if (!dice.one_in(4)) files.source = Source::device;
        if (dice.one_in(2)) universe.setup.header.platform = Platform::linux_os;
        if (dice.one_in(3)) universe.setup.header.profile = dice.one_of(profile_names());
        RC_LOG() << to_text(universe);
        const PropertyResult result = sim::prove_requirements(universe).properties.front();
        ++standings[index_of(result.standing)];
        result.standing == Standing::holds ? attack(universe, dice)
                                           : confirm(universe, result.witness.value().scenario);
      },
      200);
  CHECK(standings[index_of(Standing::holds)] > 40);
  CHECK(standings[index_of(Standing::violated)] > 40);
}

}  // namespace
}  // namespace sandcheck::testing
