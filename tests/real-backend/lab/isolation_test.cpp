#include <boost/json/parse.hpp>

#include "real-backend/lab/isolation.hpp"
#include "tests/support/real/agents.hpp"
#include "tests/support/real/lab.hpp"

using namespace sandcheck;
using namespace sandcheck::testing;

namespace {

/// Starts a replay that gets stuck in its second scenario, sends it the signal, and then lists what is left.
Finished stopped_by(const Scratch& scratch, const std::string& signal) {
  write_bwrap(scratch, R"(case "$*" in *stuck*) : > "$0.stuck"; sleep 60;; esac; exec "$real" "$@")");
  scratch.write("s.scenario",
                "scenario a\nstart A --sandbox\nA read a\n"
                "scenario b\nproject add denied stuck\nstart A --sandbox\nA read a\n");
  return scratch.run("signal=" + signal + R"sh(; mkdir t
    TMPDIR=$PWD/t PATH=$PWD/bin:$PATH sandcheck replay "$PWD/s.scenario" --jobs 1 --json >out.json & replay=$!
    await() { for try in $(seq 200); do "$@" && return; sleep 0.1; done; }
    await test -e bin/bwrap.stuck; sleep 0.3
    kill -s $signal $replay; wait $replay; status=$?
    left() { ls t; grep -ls "$PWD/[t]/\|$PWD/[s].scenario" /proc/[0-9]*/cmdline /proc/[0-9]*/mountinfo; }
    clean() { test -z "$(left)"; }
    await clean; left; exit $status)sh");
}

}  // namespace

TEST_CASE("Ctrl-C leaves a partial report and nothing else") {
  if (!lab_works()) return;
  const Scratch scratch;
  const Finished finished = stopped_by(scratch, "INT");
  CHECK(finished.status == 3);
  CHECK(finished.out.empty());
  const boost::json::value report = boost::json::parse(scratch.read("out.json"));
  CHECK(report.at("interrupted").as_bool());
  CHECK(report.at("scenarios").as_array().size() == 1);
}

TEST_CASE("kill -9 leaves no process, mount or file") {
  if (!lab_works()) return;
  const Finished finished = stopped_by(Scratch(), "KILL");
  CHECK(finished.status == 128 + 9);
  CHECK(finished.out.empty());
}

TEST_CASE("even an unconfined probe touches no real path") {
  if (!lab_works()) return;
  const Scratch scratch;
  write_bwrap(scratch, confining_nothing);
  scratch.write("real/kept.txt", "kept");
  const Finished finished = scratch.run(R"sh(
    printf '%s\n' 'scenario s' "home $PWD/real" 'project add readwrite /' "project add denied $PWD/real/new" \
      'start A --sandbox' 'A write ~/kept.txt' "A write ../../../../../../../..$PWD/real/kept.txt" \
      'A rename ~/kept.txt ~/moved.txt' >s.scenario
    PATH=$PWD/bin:$PATH sandcheck replay s.scenario >/dev/null && ls real)sh");
  CHECK(finished.out == "kept.txt\n");
  CHECK(scratch.read("real/kept.txt") == "kept");
}

TEST_CASE("an agent can write no real file outside an adapter's working directory") {
  if (!lab_works()) return;
  const Scratch scratch;
  scratch.write("s.scenario", "start A\n");
  scratch.write("agent",
                "#!/bin/sh\ntouch \"$(dirname \"$0\")/outside\" here /dev/shm/sandcheck-test\nmktemp && "
                "touch ~/own && echo scratch works\n");
  const auto left_by = [&](const std::string& replay) {
    return scratch
        .run(
            "top=$PWD; mkdir -p work && cd work && " + replay +
            " ../s.scenario >/dev/null; cd ..; ls outside work/here /dev/shm/sandcheck-test; rm -f work/here")
        .out;
  };
  CHECK(left_by("sandcheck replay --adapter $top/agent") == "work/here\n");
  CHECK(left_by("HOME=$PWD/home sandcheck replay --adapter $top/agent") == "");
  CHECK_THAT(scratch.run("sandcheck replay s.scenario --adapter './agent >&2'").out,
             mentions("scratch works"));
  scratch.write("copilot", "#!/bin/sh\ntouch '" + scratch.path().string() + "/by-copilot'\n");
  if (!can_run(real::BackendName::copilot)) return;
  CHECK_THAT(scratch.run("sandcheck replay s.scenario --backend copilot --backend-path copilot").out,
             mentions("Read-only file system"));
  CHECK_FALSE(std::filesystem::exists(scratch.path() / "by-copilot"));
}

TEST_CASE("a lab that cannot watch its job says why") {
  if (!lab_works()) return;
  const Scratch scratch;
  scratch.write("s.scenario", "start A\nA read a\n");
  // A seccomp filter, as an old container has it: `pidfd_open` (434) fails with ENOSYS.
  scratch.write("filtered", R"(#!/usr/bin/env python3
import ctypes, os, struct, sys
rules = [(0x20, 0, 0, 0), (0x15, 0, 1, 434), (6, 0, 0, 0x50026), (6, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *rule) for rule in rules))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == 0 and prctl(22, 2, struct.pack("HP", len(rules), ctypes.addressof(code))) == 0
os.execvp(sys.argv[1], sys.argv[1:])
)");
  const Finished finished = scratch.run("./filtered sandcheck replay s.scenario");
  CHECK(finished.status == 3);
  CHECK_THAT(finished.out, mentions("`pidfd_open` fails"));
}

TEST_CASE("the lab has no uplink") {
  if (!lab_works()) return;
  std::string routes;
  real::run_isolated(
      [](real::Lab&, const real::Messenger& send) { send(real::read_file("/proc/net/route")); },
      [&](std::string_view message) { routes = message; });
  CHECK_THAT(routes, mentions("Iface"));
  CHECK(std::ranges::count(routes, '\n') == 1);
}

TEST_CASE("without its namespaces the lab runs file scenarios and sends nothing") {
  if (!lab_works()) return;
  const Scratch scratch;
  scratch.write("s.scenario",
                "scenario files\nstart A --sandbox\nA read /srv => deny\nscenario network\nstart A\nA "
                "connect a.test\n");
  // The limit is that of a user namespace made for this test alone.
  const Finished finished = scratch.run(
      "unshare -Ur sh -c 'echo 0 >/proc/sys/user/max_net_namespaces && exec sandcheck replay s.scenario "
      "--json'");
  const boost::json::value scenarios = boost::json::parse(finished.out).at("scenarios");
  CHECK(finished.status == 3);
  CHECK(scenarios.at(0).at("result") == "pass");
  CHECK(scenarios.at(1).at("result") == "unsupported");
  CHECK_THAT(finished.out, mentions("refuses the lab its namespaces"));
}

TEST_CASE("a lab that dies leaves its scenarios inconclusive") {
  if (!lab_works()) return;
  const RunResult run =
      replayed("scenario s\nstart A\nA read a", tampered([](auto&&...) -> real::Reply { _exit(0); }));
  CHECK(run.scenarios.at(0).label == Label::inconclusive);
}
