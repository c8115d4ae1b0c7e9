#include "tests/support/samples.hpp"

namespace sandcheck::testing {
namespace {

const std::string simulate_library = "sandcheck sim $LIBRARY/scenarios ";

}  // namespace

TEST_CASE("--out writes its reports, and replaces its own") {
  const Scratch scratch;
  scratch.write("deep/out/notes.txt", "mine");
  REQUIRE(scratch.run(simulate_library + "--out deep/out").status == 0);
  REQUIRE(scratch.run(simulate_library + "--out deep/out --fault cancel-runs").status == 1);
  CHECK(scratch.run("LC_ALL=C ls -A deep/out").out ==
        ".sandcheck-files\nindex.html\njunit.xml\nnotes.txt\nresults.json\nsummary.md\n");
  CHECK(scratch.read("deep/out/summary.md").starts_with("# FAIL"));
  CHECK(scratch.read("deep/out/notes.txt") == "mine");
}

TEST_CASE("a report that was made private stays so") {
  const Scratch scratch;
  const std::string write = simulate_library + "--out out --junit j.xml >/dev/null; ";
  const std::string files = " j.xml out/results.json; ";
  CHECK(scratch.run(write + "chmod 600" + files + write + "stat -c %a" + files).out == "600\n600\n");
}

TEST_CASE("--out never overwrites a file that is not ours") {
  const Scratch scratch;
  const std::string before = GENERATE(
      "mkdir out; echo mine > out/index.html", "mkdir out; echo mine > own; ln -s ../own out/index.html",
      "sandcheck sim $LIBRARY/scenarios --out out; echo mine > out/index.html");
  REQUIRE(scratch.run(before).status == 0);
  const Finished run = scratch.run(simulate_library + "--out out");
  CHECK(run.status == 2);
  CHECK(run.out.empty());
  CHECK_THAT(run.err, mentions("out/index.html: sandcheck did not write this file"));
  CHECK(scratch.read("out/index.html") == "mine\n");
}

TEST_CASE("a place that cannot be written is refused before the work") {
  const Scratch scratch;
  scratch.write("a.scenario", "start A\n");
  const std::string flag =
      GENERATE("--out a.scenario", "--out a.scenario/below", "--out ''", "--junit .",
               "--junit a.scenario/j.xml", "--junit a.scenario", "--baseline absent.json");
  const Finished run = scratch.run(simulate_library + flag);
  CAPTURE(flag, run.err);
  CHECK(run.status == 2);
  CHECK(run.out.empty());
  CHECK(scratch.read("a.scenario") == "start A\n");
}

TEST_CASE("a full disk leaves the last good report whole, and still shows the result") {
  const Scratch scratch;
  REQUIRE(scratch.run(simulate_library + "--out out && cp -r out good").status == 0);
  const Finished run =
      scratch.run("trap '' XFSZ; ulimit -f 16; " + simulate_library + "--fault cancel-runs --out out");
  CHECK(run.status == 3);
  CHECK_THAT(run.err, mentions("cannot write out/"));
  CHECK_THAT(run.out, mentions("FAIL: "));
  CHECK(scratch.run("diff -r out good").status == 0);
}

TEST_CASE("standard output that is full or closed is an error, and costs no file") {
  const Scratch scratch;
  const std::string broken_output = GENERATE("exec >/dev/full; ", "mkfifo pipe; exec 3<>pipe >pipe 3<&-; ");
  const Finished run = scratch.run(broken_output + simulate_library + "--junit j.xml");
  CHECK(run.status == 3);
  CHECK_THAT(run.err, mentions("cannot write to standard output"));
  CHECK_THAT(scratch.read("j.xml"), mentions("</testsuites>"));
}

TEST_CASE("runs that share a folder leave one whole report") {
  const Scratch scratch;
  const Finished runs = scratch.run("for i in 1 2 3 4; do " + simulate_library + "--out out & " +
                                    simulate_library + "--out out --fault cancel-runs & done; wait");
  CHECK(runs.err.empty());
  const bool failed = text_at(json_of(scratch.read("out/results.json")), "/exit") == "1";
  CHECK(scratch.read("out/summary.md").starts_with(failed ? "# FAIL" : "# PASS"));
  CHECK_THAT(scratch.read("out/index.html"), mentions(failed ? "<h1>FAIL" : "<h1>PASS"));
  CHECK(scratch.run(simulate_library + "--out out").status == 0);
}

}  // namespace sandcheck::testing
