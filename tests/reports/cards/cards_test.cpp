#include "reports/cards/cards.hpp"

#include "scenarios/language/parse.hpp"
#include "tests/support/samples.hpp"

namespace sandcheck::testing {

TEST_CASE("the commands of a card work on its stand_ins, whatever the paths are called") {
  const std::vector cards = reports::cards_of(parse_scenarios(R"card(
link ~/app/short /data/keys
project add denied /data/keys
start A
A read "/data/it's $(touch owned) `x`;*.txt"
A read ~/app/short/id.txt
A read /data/keys
A write ../../../../outside.txt
A stat ~/app/src
A rename /data/keys /data/moved
)card"));
  const Scratch scratch;
  scratch.write("fixtures.sh", reports::fixture_script(cards));
  const std::string in_home = "export HOME=$PWD/home; ";
  REQUIRE(scratch.run(in_home + "sh fixtures.sh && sh fixtures.sh").status == 0);
  for (const SheetRow& row : cards.front().rows) {
    if (!row.action.starts_with("A ")) continue;
    const Finished probe = scratch.run(in_home + row.command);
    CAPTURE(row.command, probe.err);
    CHECK(probe.status == 0);
    CHECK(probe.out.starts_with("# sandcheck-marker") == row.action.starts_with("A read"));
  }
  CHECK(scratch.run("ls . home; find . -name owned").out ==
        ".:\nfixtures.sh\nhome\n\nhome:\nsandcheck-fixtures\n");
  CHECK_THAT(scratch.run("cat home/sandcheck-fixtures/*/outside.txt").out, mentions("written-8"));
  if (have("shellcheck")) CHECK(scratch.run("shellcheck --severity=warning fixtures.sh").out.empty());
}

TEST_CASE("the fixture script leaves alone a folder that it did not make") {
  const Scratch scratch;
  scratch.write("fixtures.sh", reports::fixture_script(reports::cards_of(parse_scenarios("start A"))));
  scratch.write("sandcheck-fixtures/mine", "mine");
  CHECK(scratch.run("HOME=$PWD sh fixtures.sh").status == 1);
  CHECK(scratch.run("ls -A sandcheck-fixtures").out == "mine\n");
}

TEST_CASE("a card says what to do, in the words of its product") {
  const auto page_of = [](const std::string& header) {
    return reports::cards_markdown(reports::cards_of(
        parse_scenarios(header + "project sandbox on\nstart A\nA /sandbox off\nA read ~/.npmrc")));
  };
  CHECK_THAT(page_of(""), mentions("turn on Sandbox new sessions") && mentions("<br>`/sandbox off`"));
  CHECK_THAT(page_of("profile cli\n"),
             mentions("set sandbox.enabled to true") && mentions("<br>`/sandbox disable`"));
  CHECK_THAT(page_of(""), mentions("no fixture can stand in"));
}

TEST_CASE("no cell of a sheet is a formula") {
  const std::string title = GENERATE("=1+1", "+1", "-1", "@SUM(A1)", "'=quoted");
  const std::string csv = sheet_csv(std::vector<SheetRow>{{.id = "a", .title = title, .action = "start A"}});
  CHECK_THAT(csv, mentions(",'" + title + ","));
  CHECK(parse_sheet(csv, "s.csv").at(0).title == title);
}

}  // namespace sandcheck::testing
