#include "reports/formats/junit.hpp"

#include "tests/support/samples.hpp"

namespace sandcheck::testing {
namespace {

/// A line for each case, as another XML parser reads it.
std::string cases_in(const Findings& findings) {
  const Scratch scratch;
  scratch.write("junit.xml", reports::junit_xml(reports::test_cases(findings)));
  scratch.write("list.py", R"(
import xml.etree.ElementTree as tree
root = tree.parse("junit.xml").getroot()
print(*(root.get(count) for count in ("tests", "failures", "errors", "skipped")))
for case in root.findall("testsuite/testcase"):
    float(case.get("time"))
    assert all(child.text.startswith(child.get("message")) for child in case)
    print(case.get("classname"), case.get("name"), *(child.tag for child in case), sep="/")
)");
  const Finished listed = scratch.run("PYTHONUTF8=1 python3 list.py");
  return listed.out + listed.err;
}

}  // namespace

TEST_CASE("JUnit has a case for each property and scenario") {
  CHECK(cases_in(hostile_findings()) == "6 2 1 1\ncheck/deny-wins\ncheck/" + hostile +
                                            "/failure\nbwrap/plain pass\nbwrap/" + hostile +
                                            "/failure\nbwrap/no control/error\nbwrap/not staged/skipped\n");
}

TEST_CASE("JUnit names are unique") {
  const auto pass = [](const char* title) { return scenario_labelled(title, Label::pass); };
  CHECK(cases_in({.run = run_of({pass("a"), pass("a (2)"), pass("a")})}) ==
        "3 0 0 0\nbwrap/a\nbwrap/a (2)\nbwrap/a (3)\n");
}

TEST_CASE("JUnit is never green for a run with no verdict") {
  RunResult run = run_of({scenario_labelled("a", Label::pass)});
  SECTION("empty") { run.scenarios.clear(); }
  SECTION("interrupted") { run.interrupted = true; }
  SECTION("not staged") { run.scenarios.push_back(scenario_labelled("b", Label::unsupported)); }
  CHECK_THAT(cases_in({.run = run}), mentions("sandcheck/verdict/error"));
}

TEST_CASE("JUnit skips a known mismatch, and fails a vanished pass") {
  const RunResult run = run_of({scenario_labelled("known", Label::fail)});
  const RunResult before =
      run_of({scenario_labelled("known", Label::fail), scenario_labelled("gone", Label::pass)});
  CHECK(cases_in({.run = run, .comparison = compare(run, before)}) ==
        "2 1 0 1\nbwrap/known/skipped\nbwrap/gone/failure\n");
}

}  // namespace sandcheck::testing
