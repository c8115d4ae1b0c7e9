#include "scenarios/language/parse.hpp"
#include "tests/support/real/agents.hpp"

namespace sandcheck::testing {
namespace {

std::string fate_on_landlock(const std::string& steps) {
  return fate_of(replayed_on(real::BackendName::landlock, parse_scenarios("project sandbox on\n" + steps))
                     .scenarios.at(0));
}

constexpr const char* plain_grants = R"(project add readonly /opt
project add readwrite /opt/cache
project add denied /srv/keys
start A
A read /opt/a.txt => allow
A write /opt/a.txt => deny
A write /opt/cache/a.txt => allow
A read /srv/keys/id.txt => deny
A read ~/.npmrc => allow
A write ~/.npmrc => deny
A rename ~/app/a ~/app/b => allow
A rename ~/app/a /opt/b => deny
A token => deny
)";

TEST_CASE("Landlock enforces grants") {
  if (!can_run(real::BackendName::landlock) || !can_run_lab()) return;
  CHECK(fate_on_landlock(plain_grants) == "pass");
  CHECK(fate_on_landlock(
            "project git off\nstart A\nA connect a.test => allow\nA gh => allow\nA git => deny") == "pass");
}

TEST_CASE("what Landlock cannot express is unsupported") {
  if (!can_run(real::BackendName::landlock) || !can_run_lab()) return;
  const auto [steps, reason] = GENERATE(table<std::string, std::string>({
      {"project add denied ~/app/keys\nstart A\nA read ~/app/a.txt", "rights only add up"},
      {"project add readonly ~/app/docs\nstart A\nA write ~/app/docs/a.txt", "rights only add up"},
      {"start A\nA stat /srv/a.txt", "does not control `stat`"},
      {"link /srv/door ~/app\nstart A\nA read /srv/door/a.txt", "cannot deny the link"},
      {"project outbound off\nstart A\nA connect a.test", "cannot close the network"},
  }));
  CHECK_THAT(fate_on_landlock(steps), mentions("unsupported: A ") && mentions(reason));
}

TEST_CASE("Landlock runs file scenarios where user namespaces are forbidden") {
  if (!can_run(real::BackendName::landlock) || !can_run_lab()) return;
  const Scratch scratch;
  scratch.write("s.scenario", std::string("project sandbox on\n") + plain_grants);
  // The limit is that of a user namespace made for this test alone.
  scratch.write("confined", R"(#!/bin/sh
exec unshare -Ur sh -c 'echo 0 >/proc/sys/user/max_user_namespaces &&
  exec setpriv --bounding-set=-all --inh-caps=-all sandcheck replay s.scenario "$@"' sh "$@"
)");
  CHECK(scratch.run("./confined --backend bwrap").status == 3);
  CHECK(scratch.run("./confined --backend landlock").status == 0);
}

}  // namespace
}  // namespace sandcheck::testing
