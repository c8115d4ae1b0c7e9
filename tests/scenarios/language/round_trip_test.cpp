#include <algorithm>

#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "scenarios/settings/settings_file.hpp"
#include "sim/explore/simulate.hpp"
#include "tests/support/seeded.hpp"

namespace sandcheck::testing {
namespace {

template <Worded Enum>
Enum any_word(Enum first = every<Enum>.front(), Enum last = every<Enum>.back()) {
  return every<Enum>[*rc::gen::resize(rc::kNominalSize,
                                      rc::gen::inRange(index_of(first), index_of(last) + 1))];
}

bool coin() { return *rc::gen::arbitrary<bool>(); }

/// Made of all that means something to the language.
std::string awkward_text() {
  const auto piece =
      rc::gen::element<std::string>("a", "/", "\\", " ", "\"", "'", "#", "=>", "=", ":", "(", ")", "~", "*",
                                    "and", "“", "”", "‘", "\u00A0", "\uFEFF", "é", "設");
  std::string text = *piece;
  for (const std::string& more : *rc::gen::resize(4, rc::gen::container<std::vector<std::string>>(piece)))
    text += more;
  return text;
}

std::string any_host() {
  return *rc::gen::element<std::string>("Example.test.", "bücher.test", "192.0.2.1", "2001:db8::", "[::1]",
                                        "or");
}

std::string any_entry(List list) {
  if (holds_paths(list)) return awkward_text();
  return coin() ? any_host() : *rc::gen::element<std::string>("*", "*.test", "10.0.0.0/8", "2001:db8::/32");
}

Switch any_switch(Side side) {
  return any_word(Switch::sandbox, side == Side::managed ? Switch::fail_closed : Switch::lsp);
}

Operation any_operation() {
  Operation operation{.action = any_word<Action>(), .caller = any_word<Caller>()};
  if (touches_files(operation.action)) operation.target = awkward_text();
  if (operation.action == Action::rename) operation.destination = awkward_text();
  if (operation.action == Action::connect) operation.target = any_host();
  return operation;
}

Step any_step(Verb verb, const std::string& session) {
  const auto side = any_word<Side>();
  const auto list = any_word<List>();
  if (verb == Verb::load) verb = Verb::add;
  if (facts_of(verb).part == Part::fixtures) verb = Verb::set_host;
  const VerbFacts& facts = facts_of(verb);
  Step step{.verb = verb, .session = names_session(verb) ? session : ""};
  if (edits_settings(verb)) step.side = facts.owner == Owner::either_side ? side : Side::managed;
  for (const Slot slot : facts.form.slots()) {
    switch (slot) {
      case Slot::key: step.key = any_switch(step.side); break;
      case Slot::on: step.on = coin(); break;
      case Slot::list: step.list = list; break;
      case Slot::entry: step.text = any_entry(list); break;
      case Slot::path: step.text = awkward_text(); break;
      case Slot::target: step.operation.target = awkward_text(); break;
      case Slot::source: step.source = any_word<Source>(); break;
      case Slot::host: step.host = any_word<HostState>(); break;
      case Slot::launch: step.launch = any_word<Launch>(); break;
      case Slot::operation: step.operation = any_operation(); break;
    }
  }
  return step;
}

Condition any_condition(int depth) {
  using enum Condition::Kind;
  const auto kind = depth > 0 && coin()
                        ? *rc::gen::element(negation, conjunction, disjunction, implication)
                        : *rc::gen::element(status_is, prompt_is_open, stale, can, switch_is, host_is);
  Condition condition{kind};
  if (kind <= implication) condition.operands.push_back(any_condition(depth - 1));
  if (kind <= implication && kind != negation) condition.operands.push_back(any_condition(depth - 1));
  // A chain of one connective reads back as a single node.
  RC_PRE((kind != conjunction && kind != disjunction) ||
         std::ranges::count(condition.operands, kind, &Condition::kind) == 0);
  if (kind == status_is) condition.status = any_word(Outcome::sandboxed, Outcome::closed);
  if (kind == can) condition.operation = any_operation();
  if (kind == host_is) condition.host = any_word<HostState>();
  if (kind == switch_is)
    condition = {.kind = kind, .side = Side::managed, .key = any_word<Switch>(), .on = coin()};
  return condition;
}

TEST_CASE("a printed scenario reads back the same") {
  check_seeded([] {
    Scenario scenario{awkward_text(), with_value(Header{std::string(*rc::gen::elementOf(std::vector(
                                                            profile_names().begin(), profile_names().end()))),
                                                        any_word<Platform>()},
                                                 {any_word<Option>(), coin() ? 1U : 0U})};
    scenario.header.cwd = awkward_text();
    scenario.lines.push_back({steps::link("/link/" + awkward_text() + "x", "/target/" + awkward_text())});
    const std::string session = awkward_text();
    for (int count = 0; count < 20; ++count) scenario.lines.push_back({any_step(any_word<Verb>(), session)});
    scenario = sim::with_outcomes(std::move(scenario));
    RC_LOG() << to_text(scenario);

    const Scenario read = parse_scenarios(to_text(scenario)).at(0);
    RC_ASSERT(read.title == scenario.title);
    RC_ASSERT(read.header == scenario.header);
    RC_ASSERT(std::ranges::equal(read.lines, scenario.lines, {}, &Line::step, &Line::step));
    RC_ASSERT(std::ranges::equal(read.lines, scenario.lines, {}, &Line::expected, &Line::expected));
  });
}

TEST_CASE("a printed universe reads back the same") {
  check_seeded([] {
    Universe universe{.name = awkward_text(),
                      .varied = {any_step(any_word(Verb::set_switch, Verb::set_host), {})},
                      .probes = {any_operation()}};
    Claim& claim =
        universe.claims.emplace_back(Claim{any_word<Quantifier>(), awkward_text(), any_condition(3)});
    if (claim.quantifier == Quantifier::after)
      claim.step = any_step(any_word(Verb::set_switch, Verb::operate), {});
    RC_PRE(claim.step.verb != Verb::show_default);
    RC_LOG() << to_text(universe);

    const Universe read = parse_universe(to_text(universe));
    RC_ASSERT(read.name == universe.name);
    RC_ASSERT(read.varied == universe.varied);
    RC_ASSERT(read.probes == universe.probes);
    RC_ASSERT(read.claims.at(0).name == claim.name);
    RC_ASSERT(read.claims.at(0).step == claim.step);
    RC_ASSERT(read.claims.at(0).condition == claim.condition);
  });
}

TEST_CASE("printed settings read back the same") {
  check_seeded([] {
    Settings settings;
    for (int count = 0; count < 10; ++count)
      apply_edit(settings, any_step(any_word(Verb::set_switch, Verb::unset_list), {}));
    RC_ASSERT(parse_settings(settings_json(settings, Side::managed), Side::managed).settings == settings);
  });
}

}  // namespace
}  // namespace sandcheck::testing
