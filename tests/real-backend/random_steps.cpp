#include "tests/real-backend/random_steps.hpp"

#include <rapidcheck.h>

namespace sandcheck::testing {
namespace {

template <Worded Enum>
Enum any_of_words() {
  return *rc::gen::elementOf(every<Enum>);
}

bool one_in(int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)) == count - 1; }

std::string any_path() {
  return *rc::gen::element<std::string>("/data", "/data/keys", "/data/keys/id.txt", "/data/keys/id.txt/x",
                                        "/", "~", ".", "src", "src/a.c", ".git", "~/.npmrc", "/tmp",
                                        "/tmp/a b", "/usr/lib", "/near", "/near/keys", "~/app/far",
                                        "~/app/far/id.txt");
}

std::string any_host() {
  return *rc::gen::element<std::string>("a.test", "WWW.a.test.", "localhost", "nas.local", "127.0.0.1",
                                        "192.0.2.7");
}

std::string any_entry(List list) {
  if (holds_paths(list)) return any_path();
  return one_in(2) ? any_host() : *rc::gen::element<std::string>("*", "*.a.test", "192.0.2.0/24");
}

Step any_edit() {
  const Side side = one_in(3) ? Side::managed : Side::project;
  const auto list = any_of_words<List>();
  if (!one_in(2)) return steps::add(side, list, any_entry(list));
  const auto key = any_of_words<Switch>();
  if (!one_in(3)) return steps::set(key == Switch::fail_closed ? Side::managed : side, key, one_in(2));
  return *rc::gen::element(steps::remove(side, list, any_entry(list)), steps::empty(list), steps::unset(key),
                           steps::source(any_of_words<Source>()), steps::managed(Verb::undetermined),
                           steps::managed(Verb::resolved), steps::managed(Verb::clear),
                           steps::host(any_of_words<HostState>()));
}

Operation any_operation() {
  using enum Action;
  Operation operation{*rc::gen::element(read, write, stat, rename, connect, token)};
  if (touches_files(operation.action)) operation.target = any_path();
  if (operation.action == rename) operation.destination = any_path();
  if (operation.action == connect) operation.target = any_host();
  if (one_in(3)) operation.caller = any_of_words<Caller>();
  return operation;
}

}  // namespace

rc::Gen<Scenario> any_opening() {
  return rc::gen::exec([] {
    Scenario scenario{.title = "random", .header = {.profile = any_of_words<Profile>()}};
    for (const Option option : every<Option>) {
      if (one_in(5)) scenario.header.options[option] = one_in(2);
    }
    if (one_in(3)) scenario.header.cwd = "src";
    if (one_in(3))
      scenario.lines = {{steps::link("/near", "/data")}, {steps::link("~/app/far", "/near/keys")}};
    scenario.lines.push_back({steps::set(Side::project, Switch::sandbox, true)});
    for (Step& edit : *rc::gen::resize(6, rc::gen::container<std::vector<Step>>(rc::gen::exec(any_edit)))) {
      scenario.lines.push_back({std::move(edit)});
    }
    scenario.lines.push_back({steps::start("A")});
    scenario.lines.push_back({steps::start("B", any_of_words<Launch>())});
    return scenario;
  });
}

rc::Gen<Step> any_step() {
  return rc::gen::exec([] {
    const std::string session = one_in(3) ? "B" : "A";
    if (!one_in(2)) return steps::operate(session, any_operation());
    if (one_in(3)) return any_edit();
    using enum Verb;
    return steps::in(
        session, *rc::gen::element(status, prompt, history, restart, sandbox_on, sandbox_off, cancel,
                                   run_once, disable_sandbox, re_enable, retry, close, resume, end, start));
  });
}

}  // namespace sandcheck::testing
