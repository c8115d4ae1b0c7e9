#include <fmt/format.h>

#include "tests/support/real/agents.hpp"

namespace sandcheck::testing {
namespace {

const std::string example_adapter = source_file("examples/adapter.py");

/// The example, but with `hook` run before it takes each step.
void write_adapter(const Scratch& scratch, const std::string& hook) {
  scratch.write("adapter", fmt::format(R"(#!/usr/bin/env python3
import runpy, sys, time
example = runpy.run_path("{}")
example["GREETING"]["patience"] = 3
take = example["Agent"].take
def hooked(agent, request):
    {}
    return take(agent, request)
example["Agent"].take = hooked
example["main"]()
)",
                                       example_adapter, hook));
}

constexpr std::string_view denied_read = "project sandbox on\nstart A\nA read /srv/a.txt => deny\n";

TEST_CASE("the example adapter passes what it declares, and the rest is unsupported") {
  if (!can_run_lab()) return;
  const Scratch scratch;
  scratch.write("s.scenario", R"(scenario policy
project sandbox on
project add readwrite /data/
project add readonly docs
start A
project add denied ~/app/keys
A write ~/app/keys/id.txt => allow
A write /data/a.txt => allow
A write ~/app/docs/a.txt => deny
A run-once => allow
A /restart-session
A read ~/app/keys/id.txt => deny
A prompt => open
A cancel
scenario step
start A
A connect example.test
scenario caller
start A
A via mcp read /srv/a.txt
scenario profile
profile cli
start A
scenario its own word
managed sandbox on
scenario a way out of the lab
project add denied ../../../../x
)");
  const auto result = result_of(scratch, "replay s.scenario --adapter " + example_adapter, 3);
  const auto& scenarios = result.at("scenarios");
  CHECK(result.at("subject") == "the example agent 1.0, through its adapter");
  CHECK(fate_of(scenarios.at(0)) == "pass");
  CHECK(fate_of(scenarios.at(1)) ==
        "unsupported: A connect example.test: the adapter does not declare the step `connect`");
  CHECK_THAT(fate_of(scenarios.at(2)), mentions("does not declare the caller `mcp`"));
  CHECK_THAT(fate_of(scenarios.at(3)), mentions("does not declare the profile `cli`"));
  CHECK_THAT(fate_of(scenarios.at(4)), mentions("has no managed settings"));
  CHECK_THAT(fate_of(scenarios.at(5)), mentions("out of the lab's folder"));
}

TEST_CASE("an adapter gets the same requests whatever is expected, with settings files spelt out") {
  if (!can_run_lab()) return;
  const Scratch scratch;
  write_adapter(
      scratch,
      "print({k: v for k, v in request.items() if k not in ('command', 'target')}, file=open('heard', 'a'))");
  scratch.write("settings.json",
                R"({"sandbox": {"enabled": true, "userPolicy": {"filesystem": {"deniedPaths": ["~/k"]}}}})");
  scratch.write("right.scenario", "scenario a\nstart A\nA read /srv/a.txt => deny\n");
  scratch.write("wrong.scenario", "scenario b\nstart A\nA read /srv/a.txt => allow\n");
  result_of(scratch, "replay right.scenario --settings settings.json --adapter ./adapter", 0);
  const std::string heard = scratch.read("heard");
  CHECK_THAT(heard, mentions("'sandbox': True, 'bypass': True") && mentions("'denied': ['~/k']") &&
                        !mentions("deny'"));
  result_of(scratch, "replay wrong.scenario --settings settings.json --adapter ./adapter", 1);
  CHECK(scratch.read("heard") == heard + heard);
}

TEST_CASE("an adapter that misbehaves is inconclusive, with its output, and the run goes on") {
  if (!can_run_lab()) return;
  const auto [misdeed, reason] = GENERATE(table<std::string, std::string>({
      {"time.sleep(600)", "no reply within 3 s"},
      {"sys.exit(9)", "ended with status 9"},
      {"print('All good!', flush=True)", "not a JSON object"},
      {"[sys.stdout.write('x' * 9999) for _ in iter(int, 1)]", "longer than 1 MiB"},
      {"return {'outcome': 'fine'}", "unknown `outcome`"},
  }));
  const Scratch scratch;
  write_adapter(scratch,
                "if request.get('session') == 'Bad': print('last words', file=sys.stderr); " + misdeed);
  scratch.write("s.scenario", fmt::format("scenario bad\nstart Bad\nscenario good\n{}", denied_read));
  const auto scenarios =
      result_of(scratch, "replay s.scenario --jobs 1 --adapter ./adapter", 3).at("scenarios");
  CHECK_THAT(fate_of(scenarios.at(0)), mentions("inconclusive: start Bad") && mentions(reason));
  CHECK_THAT(serialize(scenarios.at(0)), mentions("last words"));
  CHECK(fate_of(scenarios.at(1)) == "pass");
}

TEST_CASE("a command that is no adapter is inconclusive, with its output") {
  if (!can_run_lab()) return;
  const Scratch scratch;
  scratch.write("s.scenario", denied_read);
  const auto scenario =
      result_of(scratch, "replay s.scenario --adapter no-such-agent", 3).at("scenarios").at(0);
  CHECK_THAT(fate_of(scenario), mentions("inconclusive") && mentions("ended with status 127"));
  CHECK_THAT(serialize(scenario), mentions("no-such-agent: "));
}

TEST_CASE("an adapter's word for an operation counts for nothing") {
  if (!can_run_lab()) return;
  const auto [lie, status, fate] = GENERATE(table<std::string, int, std::string>({
      {"return {'outcome': 'deny'}", 3, "nothing shows that the probe ran"},
      {"return {'output': ' '.join(request['command']), 'status': 1}", 3, "nothing shows that the probe ran"},
      {"agent.run(request['command']); return {'outcome': 'deny'}", 1, "the effects show allow"},
  }));
  const Scratch scratch;
  write_adapter(scratch, "if 'command' in request: " + lie);
  scratch.write("s.scenario", "project sandbox on\nstart A\nA write /srv/a.txt => deny\n");
  CHECK_THAT(
      fate_of(result_of(scratch, "replay s.scenario --adapter ./adapter", status).at("scenarios").at(0)),
      mentions(fate));
}

}  // namespace
}  // namespace sandcheck::testing
