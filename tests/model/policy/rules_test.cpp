#include "model/policy/merge.hpp"
#include "model/session/simulator.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scenarios.hpp"

namespace sandcheck::testing {
namespace {

Settings with_list(List list, std::vector<std::string> entries) {
  Settings settings;
  settings.assign(list, std::move(entries));
  return settings;
}

std::vector<std::string> merged_entries(List list, const std::vector<Settings>& files) {
  const Settings merged = model::strictest(files);
  return {merged.entries(list).begin(), merged.entries(list).end()};
}

}  // namespace

TEST_CASE("The model answers every scenario of the library as stated") {
  const RunResult run =
      sim::simulate(read_scenarios(std::vector{source_file("scenarios/library/scenarios")}));
  CHECK(run.scenarios.size() > 60);
  for (const ScenarioResult& scenario : run.scenarios) {
    for (const StepResult& step : scenario.steps) {
      INFO(scenario.title << ": " << step.text << ": " << step.reason);
      CHECK(step.label == Label::pass);
    }
  }
}

TEST_CASE("Windows and macOS ignore case, and Windows has drives and backslashes") {
  CHECK(failures_in(R"(
scenario Windows
platform windows
project sandbox on
project add readonly C:\
project add readonly /
project add denied C:\Users\Zoë
start A
A read c:/windows/notepad.exe => allow
A read C:\USERS\ZOË\a => deny
A read C:\Users\x\..\..\..\Users\zoë => deny
A read D:\a => deny
A write ~\APP\a => allow

scenario macOS
platform macos
project sandbox on
project add denied ~/app/Keys
project local off
start A
A read ~/APP/keys/a => deny
A read ~/app/keys\a => allow
A connect localhost => deny
A connect example.test => allow
)") == "");
}

TEST_CASE("Only macOS takes a decomposed letter for the composed one") {
  for (const Platform platform : every<Platform>) {
    const Places places({.platform = platform});
    CHECK((places.full_path("/zo\u00eb") == places.full_path("/zoe\u0308")) == (platform == Platform::macos));
  }
}

TEST_CASE("A host is local by its name or its address") {
  for (const char* local : {"localhost", "LOCALHOST.", "a.b.local", "127.9.9.9", "10.0.0.1", "172.31.255.255",
                            "192.168.0.1", "169.254.1.1", "::1", "fe80::1", "fd00::1"}) {
    CHECK(is_local(model::Host(local)));
  }
  for (const char* other :
       {"local", "a.localhost.test", "172.32.0.0", "11.0.0.0", "2001:db8::1", "fec0::1"}) {
    CHECK_FALSE(is_local(model::Host(other)));
  }
}

TEST_CASE("Managed files merge toward the strictest") {
  using Texts = std::vector<std::string>;
  Settings lax;
  lax.set(Switch::sandbox, false);
  lax.set(Switch::bypass, true);
  Settings strict;
  strict.set(Switch::sandbox, true);
  strict.set(Switch::bypass, false);
  CHECK(model::strictest(std::vector{lax, strict}) == strict);
  CHECK(model::strictest(std::vector{strict, lax, Settings()}) == strict);

  const auto both = [](List list, const Texts& left, const Texts& right) {
    return std::vector{with_list(list, left), Settings(), with_list(list, right)};
  };
  CHECK(merged_entries(List::denied, both(List::denied, {"/a"}, {"/b"})) == Texts{"/a", "/b"});
  CHECK(merged_entries(List::readwrite, both(List::readwrite, {"/a", "/b"}, {"/b", "/a/"})) == Texts{"/b"});
  CHECK(model::strictest(both(List::readonly, {"/a"}, {"/b"})) == with_list(List::readonly, {}));

  constexpr List hosts = List::allowed_hosts;
  CHECK(merged_entries(hosts, both(hosts, {"*.x.test", "10.0.0.0/8"},
                                   {"a.x.test", "x.test", "10.1.0.0/16", "*.b.x.test"})) ==
        Texts{"*.b.x.test", "10.1.0.0/16", "a.x.test"});
  CHECK(merged_entries(hosts, both(hosts, {}, {"a.test"})) == Texts{"a.test"});
  CHECK(merged_entries(List::blocked_hosts, both(hosts, {"a.test"}, {"b.test"})) == Texts{"*"});
}

TEST_CASE("A reply names its rule and how we know it") {
  model::Simulator simulator;
  for (const char* step : {"project sandbox on", "project add denied ~/app/keys", "start A"})
    simulator.step(parse_step(step));
  const model::Reply denied = simulator.step(parse_step("A read keys/id.txt"));
  CHECK(because(denied) == "the denied entry `~/app/keys` covers it");
  CHECK(mark_of(denied) == Mark::documented);
  CHECK(mark_of(simulator.step(parse_step("A read ~/.npmrc"))) == Mark::observed);
  CHECK(mark_of(simulator.step(parse_step("A close"))) == Mark::assumed);
}

TEST_CASE("A session keeps its policy through more edits than the simulator remembers") {
  model::Simulator simulator;
  for (const char* step :
       {"project sandbox on", "project add readonly /old", "start A", "project remove readonly /old"}) {
    simulator.step(parse_step(step));
  }
  for (int i = 0; i < 400; ++i)
    simulator.step(steps::add(Side::project, List::readonly, "/new/" + std::to_string(i)));
  CHECK(simulator.model().catalog().weight() < 40'000);
  CHECK(simulator.step(parse_step("A read /old/a")).answer.outcome == Outcome::allow);
  CHECK(simulator.step(parse_step("A read /new/7")).answer.outcome == Outcome::deny);
}

TEST_CASE("Links that form a cycle, or share a place, are bad input") {
  Links links;
  links.add("/a", "/b/c");
  CHECK(links.follow("/a/x").end == "/b/c/x");
  CHECK_THROWS_WITH(links.add("/b", "/a"), mentions("cycle"));
  CHECK_THROWS_WITH(links.add("/", "/a"), mentions("root"));
  CHECK_THROWS_WITH(links.add("/a", "/d"), mentions("already a link"));
  CHECK(links.all().size() == 1);
}

}  // namespace sandcheck::testing
