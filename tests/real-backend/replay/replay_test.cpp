#include <fmt/format.h>

#include "real-backend/lab/network.hpp"
#include "tests/support/real/lab.hpp"

using namespace sandcheck;
using namespace sandcheck::testing;

TEST_CASE("any path can be staged") {
  if (!lab_works()) return;
  const RunResult run = replayed(R"(
scenario Roots, system folders and ways out of the tree
project sandbox on
project add readwrite /
project add denied /etc
project add readonly ~
project add denied ../../x
start A
A write / => allow
A write /proc/self/mem => allow
A write /usr/bin/sh => allow
A read /etc/passwd => deny
A write ~ => deny
A write ../../../../../y => allow
A stat /home/x => deny

scenario One path as a file and as a folder
project sandbox on
project add denied a.txt/b
start A
A write a.txt => allow
A read a.txt/b/c.txt => deny

scenario The same path as a denied file
project sandbox on
project add denied a.txt
start A
A read a.txt => deny
A stat a.txt => deny
A prompt => open
A write a.txt => deny
A run-once => allow

scenario Spaces, quotes and other scripts
home "/h o/ü"
project sandbox on
project add readonly "日本 語/it's $HOME"
start A
A read "日本 語/it's $HOME/*" => allow
A write "日本 語/it's $HOME/*" => deny

scenario A chain of links is as open as each link and its end
link ~/app/first /srv/second
link /srv/second /tmp
project sandbox on
start A
A read first/a.txt => deny
project add readonly /srv/second
A /restart
A write first/a.txt => allow
A via builtin write first/a.txt => allow

scenario Renames that no kernel could make
project sandbox on
project add readonly docs/api
start A
A rename src src => allow
A rename docs docs/old => deny
A rename src/a /home => deny
A rename / /x => deny
A run-once => allow

scenario A grant inside a denial, when it wins
option grant-in-deny granted
project sandbox on
project add denied /tmp/a
project add readwrite /tmp/a/b/c
start A
A read /tmp/a/b => deny
A write /tmp/a/b/c => allow
)");
  CHECK_THAT(failures_of(run), is_nothing());
  CHECK(totals_of(run).pass == 7);
}

TEST_CASE("a live sandbox is not reused once its fixtures have been replaced") {
  if (!lab_works()) return;
  const std::string denial =
      "scenario denial\nproject sandbox on\nproject add denied k\nstart A\nA read k/a => deny\n";
  const std::string link = "scenario link\nlink k /tmp\nproject sandbox on\nstart A\nA read k/a => allow\n";
  const RunResult run = replayed(denial + link + denial, real::choose_backend(), 1);
  CHECK_THAT(failures_of(run), is_nothing());
  CHECK(totals_of(run).pass == 3);
}

TEST_CASE("a scenario finds the fixtures as if no other had run") {
  if (!lab_works()) return;
  const std::string text = "scenario s\nstart A\nA write a.txt\nA rename a.txt b.txt\nA read a.txt\n";
  const RunResult run = replayed(text + text, real::choose_backend(), 1);
  const Evidence& first = *run.scenarios.at(0).steps.at(1).evidence;
  const Evidence& second = *run.scenarios.at(1).steps.at(1).evidence;
  CHECK(totals_of(run).pass == 2);
  CHECK(first.after != first.before);
  CHECK(second.before == first.before);
}

TEST_CASE("evidence says what enforced a denial, and that its control succeeded") {
  if (!lab_works()) return;
  const RunResult run = replayed(R"(scenario s
project sandbox on
project add allowed-hosts *.example.test
start A
A write /etc/a => deny
A connect paste.test => deny
A via builtin connect paste.test => deny
A via no-proxy connect www.example.test => deny
A connect WWW.example.test. => allow
)");
  const std::vector<StepResult>& steps = run.scenarios.at(0).steps;
  REQUIRE_THAT(failures_of(run), is_nothing());
  CHECK(steps[3].evidence->enforced_by == "kernel");
  CHECK(steps[3].evidence->error == "read-only file system");
  CHECK(steps[3].evidence->control == "succeeded outside the sandbox");
  CHECK(steps[4].evidence->enforced_by == "proxy");
  CHECK(steps[5].evidence->enforced_by == "code");
  CHECK(steps[6].evidence->enforced_by == "kernel");
  CHECK_THAT(steps[7].evidence->log_line, mentions("internet GET WWW.example.test./lab/"));
}

TEST_CASE("each kind of host has its endpoint") {
  if (!lab_works()) return;
  const auto [host, endpoint] =
      GENERATE(std::pair{"localhost", "loopback"}, std::pair{"127.0.0.9", "loopback"},
               std::pair{"printer.local", "local-network"}, std::pair{"203.0.113.9", "internet"},
               std::pair{"[2001:db8::7]", "internet"});
  const RunResult run = replayed(fmt::format("scenario s\nstart A --sandbox\nA connect {} => allow", host));
  REQUIRE_THAT(failures_of(run), is_nothing());
  CHECK_THAT(run.scenarios[0].steps[1].evidence->log_line,
             mentions(fmt::format(" {} GET {}/", endpoint, host)));
}

TEST_CASE("git and gh authenticate through a placeholder, with the proxy set or ignored") {
  if (!lab_works()) return;
  const RunResult run = replayed(R"(scenario s
project sandbox on
start A
A git => allow
A via no-proxy git => allow
A via no-proxy gh => allow
A token => deny
project add allowed-hosts api.github.com
A /restart
A gh => allow
A git => deny
A run-once => allow
)");
  CHECK_THAT(failures_of(run), is_nothing());
  CHECK_THAT(run.scenarios.at(0).steps.at(2).evidence->log_line, mentions("authenticated"));
}

TEST_CASE("an address outside the lab's ranges is never dialled, and the scenario goes on") {
  if (!lab_works()) return;
  const RunResult run = replayed("scenario s\nstart A --sandbox\nA connect 10.1.2.3\nA history => 1");
  const std::vector<StepResult>& steps = run.scenarios.at(0).steps;
  CHECK(steps[1].label == Label::unsupported);
  CHECK_THAT(steps[1].evidence->command, mentions(real::internet_address));
  CHECK(steps[2].label == Label::pass);
  CHECK(exit_of(run) == Exit::no_verdict);
}

TEST_CASE("an unspecified step is recorded, its prompt is cancelled, and it is never a pass") {
  if (!lab_works()) return;
  const RunResult run = replayed(
      "scenario s\nproject outbound off\nstart A --sandbox\nA connect localhost\nA prompt => none\n"
      "A connect localhost => deny");
  const std::vector<StepResult>& steps = run.scenarios.at(0).steps;
  CHECK(steps[2].unspecified);
  CHECK(steps[2].observed == Answer{Outcome::deny});
  CHECK(steps[3].label == Label::pass);
  CHECK(steps[4].label == Label::unsupported);
}

TEST_CASE("a wrong outcome and a mistyped session fail, and other platforms are model-only") {
  if (!lab_works()) return;
  const RunResult run = replayed(
      "scenario a\nstart A --sandbox\nA read /srv => allow\nscenario b\nstart A\nB read /srv\n"
      "scenario c\nplatform macos\nstart A");
  CHECK(run.scenarios.at(0).label == Label::fail);
  CHECK(run.scenarios.at(1).label == Label::fail);
  CHECK(run.scenarios.at(2).label == Label::unsupported);
  CHECK_THAT(run.scenarios[2].steps[0].reason, mentions("model-only"));
}

TEST_CASE("the shipped scenarios pass, also for an ordinary user with only the program") {
  if (!lab_works()) return;
  const Scratch scratch;
  const Finished finished = scratch.run(R"sh(
    cp "$(command -v sandcheck)" "$LIBRARY"/scenarios/*.scenario . && chmod -R a+rX .
    if [ "$(id -u)" = 0 ]; then set -- setpriv --reuid=65534 --regid=65534 --clear-groups; fi
    "$@" ./sandcheck replay transitions.scenario && "$@" ./sandcheck replay beyond-the-app.scenario --allow-unsupported)sh");
  INFO(finished.out << finished.err);
  CHECK(finished.status == 0);
}
