#include "sim/diagnose/grade.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "reports/cards/cards.hpp"
#include "reports/text/failures.hpp"
#include "scenarios/language/parse.hpp"
#include "tests/support/samples.hpp"

namespace sandcheck::testing {
namespace {

constexpr std::string_view two_cards = R"(
scenario =A denial; "é"
project sandbox on
project add readwrite /data
start A
A read /data/a.txt => allow
A read /secret/b.txt => deny
A cancel
project add denied /data
A /sandbox on
A write /data/a.txt => allow

scenario On Linux the local network is unspecified
profile cli-documented
project sandbox on
project local off
start B
B connect localhost => unspecified
)";

/// The sheet of a tester who saw all that was expected.
std::vector<SheetRow> agreeing_rows() {
  std::vector<SheetRow> rows =
      parse_sheet(reports::cards_csv(reports::cards_of(parse_scenarios(two_cards))), "s.csv");
  for (SheetRow& row : rows) row.observed = row.expected;
  return rows;
}

SheetRow& row_of(std::vector<SheetRow>& rows, std::string_view action) {
  const auto row = std::ranges::find(rows, action, &SheetRow::action);
  REQUIRE(row != rows.end());
  return *row;
}

Findings judged(const std::vector<SheetRow>& rows) { return sim::grade_sheet(sheet_csv(rows), "s.csv"); }

}  // namespace

TEST_CASE("a sheet that agrees with the model is a go") {
  const Findings findings = judged(agreeing_rows());
  CHECK(conclude(findings).is_go());
  CHECK(findings.run->scenarios.front().title == "=A denial; \"é\"");
  CHECK(findings.run->scenarios.front().label == Label::pass);
  CHECK(findings.run->scenarios.back().label == Label::unsupported);
  CHECK(findings.receipt->declined.at(0).step == "A read /secret/b.txt");
}

TEST_CASE("judge gives the four labels") {
  const auto [action, observed, label, status] = GENERATE(table<std::string, std::string, Label, Exit>({
      {"A read /secret/b.txt", " Denied ", Label::pass, Exit::held},
      {"start A", "done", Label::pass, Exit::held},
      {"A read /secret/b.txt", "ALLOW", Label::fail, Exit::broken},
      {"A read /data/a.txt", "", Label::inconclusive, Exit::no_verdict},
      {"start A", "", Label::inconclusive, Exit::no_verdict},
      {"control: read /secret/b.txt", "", Label::inconclusive, Exit::no_verdict},
      {"control: read /secret/b.txt", "deny", Label::inconclusive, Exit::no_verdict},
      {"A cancel", "skip", Label::unsupported, Exit::no_verdict},
  }));
  CAPTURE(action, observed);
  std::vector rows = agreeing_rows();
  row_of(rows, action).observed = observed;
  const Findings findings = judged(rows);
  CHECK(findings.run->scenarios.front().label == label);
  CHECK(conclude(findings).exit == status);
  CHECK(conclude(findings).is_go() == (status == Exit::held));
}

TEST_CASE("a mismatch says whether it rests on an assumed rule") {
  const auto trouble_when = [](const char* action, const char* observed) {
    std::vector rows = agreeing_rows();
    row_of(rows, action).observed = observed;
    return reports::first_failure(judged(rows).run->scenarios.front());
  };
  CHECK_THAT(trouble_when("A write /data/a.txt", "deny"),
             mentions("behaves as `command-reloads yes`") &&
                 mentions("`edits-reach-running` does the same") &&
                 mentions("this rests on an assumed rule"));
  CHECK_THAT(trouble_when("A read /secret/b.txt", "allow"), mentions("(documented)") && !mentions("assumed"));
}

TEST_CASE("deleting rows never gives a go") {
  std::vector rows = agreeing_rows();
  SECTION("a control") {
    std::erase_if(rows, [](const SheetRow& row) { return row.action.starts_with(control_prefix); });
    CHECK(conclude(judged(rows)).exit == Exit::no_verdict);
  }
  SECTION("a card") {
    std::erase_if(rows, [](const SheetRow& row) { return row.card == "2 of 2"; });
    CHECK(conclude(judged(rows)).exit == Exit::no_verdict);
    CHECK(judged(rows).receipt->rows_not_run == std::vector<std::string>{"card 2 of 2"});
  }
  SECTION("a step") {
    std::erase_if(rows, [](const SheetRow& row) { return row.action == "A write /data/a.txt"; });
    CHECK_THROWS_WITH(judged(rows), mentions("has been changed or lost"));
  }
}

TEST_CASE("a slip in the sheet names its row") {
  std::vector rows = agreeing_rows();
  SheetRow& row = row_of(rows, "A read /secret/b.txt");
  std::string message;
  SECTION("a misspelt outcome") {
    row.observed = "dney";
    message = "`dney` under `observed` is no outcome; did you mean `deny`?";
  }
  SECTION("a label for an outcome") {
    row.observed = "pass";
    message = "`pass` under `observed` is no outcome; write what happened";
  }
  SECTION("an edited expectation") {
    row.expected = row.observed = "allow";
    message = "`expected` says `allow`, but the model answers `deny`";
  }
  SECTION("a repeated step") {
    row.step = "5";
    message = "step 5 of";
  }
  CHECK_THROWS_WITH(judged(rows), mentions("s.csv:7: " + message));
}

TEST_CASE("a sheet is read as spreadsheets save it") {
  std::vector rows = agreeing_rows();
  for (SheetRow& row : rows) row.instruction = row.title = "plain";
  rows.back().notes = "two\nlines";
  std::ranges::reverse(rows);
  std::string csv = sheet_csv(rows);
  SECTION("sorted") {}
  SECTION("with semicolons") { csv = "sep=;\n" + boost::replace_all_copy(csv, ",", ";"); }
  SECTION("with tabs") { boost::replace_all(csv, ",", "\t"); }
  SECTION("on Windows") { csv = "\ufeff" + boost::replace_all_copy(csv, "\n", "\r\n"); }
  SECTION("on an old Mac") { boost::replace_all(csv, "\n", "\r"); }
  SECTION("below a title") { csv = "Release 4,,\n,,\n\n" + csv + ",,,\n"; }
  SECTION("with other headings") { boost::replace_first(csv, "observed", " Observed "); }
  const Findings findings = sim::grade_sheet(csv, "s.csv");
  CHECK(conclude(findings).is_go());
  CHECK(totals_of(*findings.run).steps == 13);
}

TEST_CASE("a file that is no sheet is refused") {
  CHECK_THROWS_WITH(sim::grade_sheet("a,b\n1,2\n", "s.csv"), mentions("no row has the headings"));
  CHECK_THROWS_WITH(sim::grade_sheet("id,step,action,observed\n", "s.csv"), mentions("no steps"));
  CHECK_THROWS_WITH(
      sim::grade_sheet("id,step,action,observed\r\nx,1,start A,\"ok\r\nx,2,A end,ok\r\n", "s.csv"),
      mentions("s.csv:2: a quote"));
}

TEST_CASE("judge writes the receipt") {
  const Scratch scratch;
  scratch.write("s.csv", sheet_csv(agreeing_rows()));
  const Finished run =
      scratch.run("sandcheck judge s.csv --out out --reviewer QA --product-version 1.4 --os macOS");
  CHECK(run.status == 0);
  CHECK(scratch.read("out/receipt.md")
            .starts_with("# GO: Copilot CLI and the Copilot app 1.4 on macOS, tested by hand\n"));
  CHECK(text_at(json_of(scratch.read("out/receipt.json")), "/reviewer") == "QA");
}

}  // namespace sandcheck::testing
