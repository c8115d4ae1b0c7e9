#include "tests/support/random_steps.hpp"

#include <ranges>

#include "model/session/model.hpp"
#include "scenarios/language/print.hpp"

namespace sandcheck {

void showValue(const Step& step, std::ostream& out) { out << to_text(step); }

namespace testing {
namespace {

template <class Range>
auto pick(const Range& values) {
  return values[*rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, values.size()))];
}

std::string some_path() {
  return pick(std::array{"/data",
                         "/data/",
                         "/data/keys",
                         "/data/keys/id.txt",
                         "/data/keys/id.txt/x",
                         "/data/keys/public",
                         "/srv",
                         "~/app",
                         "~/app/.github",
                         "src/a.c",
                         "~/app/far/id.txt",
                         "/",
                         "~",
                         ".",
                         "src",
                         ".git",
                         "~/.npmrc",
                         "/tmp/a b",
                         "/usr/lib",
                         "/near",
                         "/near/keys",
                         "~/app/far"});
}

std::string some_place() { return some_path() + pick(std::array{"", "/a.txt"}); }

std::string some_host() {
  return pick(std::array{"example.test", "WWW.example.test.", "localhost", "nas.local", "127.0.0.1",
                         "github.com", "203.0.113.7"});
}

Step some_list_edit(Side side) {
  const List list = pick(every<List>);
  const std::string pattern = pick(std::array{"*", "*.example.test", "203.0.113.0/24"});
  const std::string host = pick(std::array{pattern, some_host(), some_host()});
  const std::string entry = holds_paths(list) ? some_path() : host;
  return pick(std::array{steps::add(side, list, entry), steps::add(side, list, entry),
                         steps::remove(side, list, entry)});
}

}  // namespace

rc::Gen<Operation> any_operation() {
  return rc::gen::exec([] {
    Operation operation{pick(std::array{Action::read, Action::write, pick(every<Action>)})};
    operation.caller = pick(std::array{Caller::shell, Caller::shell, pick(every<Caller>)});
    if (touches_files(operation.action)) operation.target = some_place();
    if (operation.action == Action::rename) operation.destination = some_place();
    if (operation.action == Action::connect) operation.target = some_host();
    return operation;
  });
}

rc::Gen<Step> any_change() {
  return rc::gen::exec([] {
    const Side side = pick(every<Side>);
    const Switch key = pick(std::array{Switch::sandbox, Switch::bypass, pick(every<Switch>)});
    const Step rare = pick(
        std::array{steps::empty(pick(every<List>)), steps::unset(pick(every<List>)), steps::unset(key),
                   steps::source(pick(every<Source>)), steps::syntax(side, pick(std::array{true, false})),
                   steps::set(Side::managed, Switch::fail_closed, true),
                   steps::managed(pick(std::array{Verb::undetermined, Verb::resolved, Verb::clear}))});
    return pick(std::array{
        steps::set(key == Switch::fail_closed ? Side::managed : side, key, pick(std::array{true, false})),
        steps::set(side, Switch::sandbox, true), some_list_edit(side), some_list_edit(Side::project),
        steps::host(pick(every<HostState>)), rare, rare});
  });
}

rc::Gen<Scenario> any_opening() {
  return rc::gen::exec([] {
    const auto now_and_then = [] { return pick(std::array{false, false, true}); };
    Scenario scenario{.title = "random", .header = {.profile = std::string(pick(profile_names()))}};
    for (const Option option : every<Option>) {
      if (now_and_then()) {
        scenario = with_value(
            scenario, {option, pick(std::views::iota(std::size_t{0}, facts_of(option).values().size()))});
      }
    }
    if (now_and_then()) scenario.header.cwd = "src";
    if (now_and_then())
      scenario.lines = {{steps::link("/near", "/data")}, {steps::link("~/app/far", "/near/keys")}};
    scenario.lines.push_back({steps::set(Side::project, Switch::sandbox, true)});
    const auto edit =
        rc::gen::oneOf(any_change(), rc::gen::exec([] {
                         return some_list_edit(pick(std::array{Side::project, Side::project, Side::managed}));
                       }));
    for (const Step& step : *rc::gen::resize(6, rc::gen::container<std::vector<Step>>(edit)))
      scenario.lines.push_back({step});
    scenario.lines.push_back({steps::start("A")});
    scenario.lines.push_back({steps::start("B", pick(every<Launch>))});
    return scenario;
  });
}

rc::Gen<Step> any_session_step(const std::string& session) {
  return rc::gen::exec([session] {
    const Step operation = steps::operate(session, *any_operation());
    const Launch launch = pick(std::array{Launch::plain, Launch::sandbox, pick(every<Launch>)});
    const Verb answer = pick(
        std::array{Verb::cancel, Verb::run_once, Verb::disable_sandbox, Verb::restart, Verb::allow_path});
    Step optional = steps::in(session, pick(std::array{Verb::session_on, Verb::session_off,
                                                       Verb::new_conversation, Verb::detach, Verb::add_dir}));
    if (optional.verb == Verb::add_dir) optional.text = some_place();
    return pick(std::array{operation, operation, steps::start(session, launch),
                           steps::in(session, pick(model::own_verbs())), steps::in(session, answer),
                           optional});
  });
}

}  // namespace testing
}  // namespace sandcheck
