#include "scenarios/results/sheet.hpp"
#include "tests/support/samples.hpp"

namespace sandcheck::testing {
namespace {

const std::string generate_small = "sandcheck generate --cover random --seed 1 --count 5 ";

}  // namespace

TEST_CASE("a suite goes to standard output, and its coverage beside it") {
  const Scratch scratch;
  const Finished run = scratch.run(generate_small + "> s.scenario && sandcheck sim s.scenario --json");
  CHECK(run.status == 0);
  CHECK_THAT(run.err, mentions("5 scenarios from seed 1") && mentions("reachable"));
  const auto suite = json_of(scratch.run(generate_small + "--format json").out);
  CHECK(text_at(suite, "/scenarios/4/id") == text_at(json_of(run.out), "/scenarios/4/id"));
  CHECK(scratch.run(generate_small + "--format csv --json").status == 2);
}

TEST_CASE("sim runs the folder that generate writes, in every format") {
  const auto [format, files] = GENERATE(table<std::string, std::string>({
      {"scenario", "suite.scenario\n"},
      {"json", "suite.json\nsuite.scenario\n"},
      {"csv", "fixtures.sh\nsuite.csv\nsuite.scenario\n"},
      {"markdown", "fixtures.sh\nsuite.csv\nsuite.md\nsuite.scenario\n"},
  }));
  const Scratch scratch;
  CHECK(scratch.run(generate_small + "--out out --format " + format + " && sandcheck sim out").status == 0);
  CHECK(scratch.run("ls out").out == files);
}

TEST_CASE("the suite for testers goes from generate to a go") {
  const Scratch scratch;
  const std::string generate =
      std::string("sandcheck generate --minimal --by-hand --format markdown --out out --profile ") +
      GENERATE("app", "cli-documented");
  REQUIRE(scratch.run(generate + " && HOME=$PWD sh out/fixtures.sh").status == 0);
  CHECK(scratch.run("sandcheck judge out/suite.csv").status == 3);

  std::vector<SheetRow> rows = parse_sheet(scratch.read("out/suite.csv"), "suite.csv");
  for (SheetRow& row : rows) row.observed = row.expected;
  scratch.write("out/suite.csv", sheet_csv(rows));
  CHECK(scratch.run(generate).status == 2);  // it would overwrite the tester's work
  CHECK(scratch.run("sandcheck judge out/suite.csv --out out").status == 0);
}

}  // namespace sandcheck::testing
