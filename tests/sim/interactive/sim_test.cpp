#include "tests/support/answers.hpp"

namespace sandcheck::testing {
namespace {

Finished piped(const Scratch& scratch, const std::string& lines, const std::string& flags = {}) {
  scratch.write("typed", lines);
  return scratch.run("cat typed | sandcheck sim " + flags);
}

TEST_CASE("sim passes the shipped scenarios, and fails them under a fault") {
  const Scratch scratch;
  const auto totals = json_answer(scratch, "sim $LIBRARY/scenarios").at("totals");
  CHECK(totals.at("pass").as_int64() >= 23);
  CHECK(totals.at("fail") == 0);
  CHECK(scratch.run("sandcheck sim $LIBRARY/scenarios --fault cancel-runs").status == 1);
  CHECK_THAT(scratch.run("sandcheck sim $LIBRARY/scenarios --score").out, mentions("23 of 23"));
}

TEST_CASE("a file and a pipe get the same exit status, and no slip passes") {
  const auto [lines, status] = GENERATE(table<std::string, int>({{"start A\nA git => allow\n", 0},
                                                                 {"start A\nA git => deny\n", 1},
                                                                 {"start A\na git\n", 1},
                                                                 {"start A\nA end\nA git\n", 1},
                                                                 {"start A\nB status\n", 2},
                                                                 {"start A\nA gti\n", 2},
                                                                 {"profile cli\n", 2},
                                                                 {"", 2}}));
  CAPTURE(lines);
  const Scratch scratch;
  CHECK(piped(scratch, lines).status == status);
  CHECK(scratch.run("sandcheck sim typed").status == status);
}

TEST_CASE("piped steps give JSON and nothing else, with their own line numbers") {
  const Scratch scratch;
  const Finished finished =
      piped(scratch, "start A --sandbox\nshow\nA git\nundo\n\nA token => allow\nwhy\n", "--json");
  const auto steps = boost::json::parse(finished.out).at("scenarios").at(0).at("steps").as_array();
  CHECK(finished.status == 1);
  REQUIRE(steps.size() == 2);
  CHECK(steps.at(1).at("observed") == "deny");
  CHECK(steps.at(1).at("line") == 6);
}

TEST_CASE("the simulator says what changed, why, and which policy is stale") {
  const Scratch scratch;
  const std::string out =
      piped(scratch, "start A --sandbox\nproject add denied /x\nA read ~/.npmrc\nwhy\nshow\n").out;
  CHECK_THAT(
      out,
      mentions(
          "sim> project add denied /x\n  project: denied gains /x\n  A: its policy is now stale\nsim> "));
  CHECK_THAT(out, mentions("sim> A read ~/.npmrc\n  allow\nsim> "));
  CHECK_THAT(out, mentions("(observed)"));
  CHECK_THAT(out, mentions("stale: lacks `project add denied /x`"));
}

TEST_CASE("save writes a scenario that stands alone, and spares other files") {
  const Scratch scratch;
  scratch.write("mine", "precious");
  scratch.write("on.json", settings_with(R"("enabled": true)"));
  const Finished finished = piped(
      scratch, "profile cli\nstart A\nA raed /x\nA read /x\nA run-once\nundo\nsave mine\nsave \"my steps\"\n",
      "--settings on.json");
  CHECK_THAT(finished.err, mentions("did you mean `read`?"));
  CHECK_THAT(finished.err, mentions("`mine` already exists"));
  CHECK(scratch.read("mine") == "precious");
  CHECK(scratch.read("my steps") ==
        "scenario Typed in the simulator\nprofile cli\nproject sandbox on\nstart A\nA read /x => deny\n");
}

/// Types into `sandcheck sim` on a terminal of tmux's, waiting each time for a text to appear.
constexpr std::string_view terminal_script = R"(#!/bin/bash
export TMUX_TMPDIR=$PWD LC_ALL=C.UTF-8
term() { tmux -u -f /dev/null -L sim "$@"; }
trap 'term capture-pane -p -S -; term kill-server' EXIT
await() {
  for _ in {1..300}; do
    [[ $(term capture-pane -p) == *"$1"* ]] && return
    sleep 0.1
  done
  echo "never shown: $1"
  exit 1
}
type_then_await() { term send-keys "${@:1:$#-1}"; await "${!#}"; }
term new-session -d -x 120 -y 60 'trap : INT; LC_ALL=C sandcheck sim; echo "status $?"; sleep 60'
await 'sim>'
type_then_await 'sta' Tab Tab '--s' Tab Enter $'running sandboxed\n  A: its switch is on, by choice\nsim>'
type_then_await 'A r' Tab Tab 'read rename'
type_then_await C-u 'A read /Zoë' Enter $'prompting\nsim>'
type_then_await 'A r' Tab 'read rename run-once'
type_then_await C-c $'sim> A r\nsim>'
type_then_await 'A cancle' Enter $'did you mean `cancel`?\nsim>'
type_then_await Up BSpace BSpace 'el' Enter $'prompting -> running sandboxed\nsim>'
type_then_await 'save out' Enter $'saved out\nsim>'
type_then_await C-d 'status 0'
)";

TEST_CASE("on a terminal there is completion and history, and neither a typo nor Ctrl-C loses a step") {
  const Scratch scratch;
  scratch.write("drive", terminal_script);
  const Finished finished = scratch.run("./drive");
  INFO(finished.out << finished.err);
  CHECK(finished.status == 0);
  CHECK(scratch.read("out") ==
        "scenario Typed in the simulator\nstart A --sandbox\nA read /Zoë => deny\nA cancel => ok\n");
}

}  // namespace
}  // namespace sandcheck::testing
