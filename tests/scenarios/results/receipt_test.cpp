#include "reports/formats/json.hpp"
#include "reports/formats/markdown_report.hpp"
#include "reports/page/page.hpp"
#include "reports/text/terminal.hpp"
#include "tests/support/samples.hpp"

namespace sandcheck::testing {

TEST_CASE("a receipt is go only if nothing speaks against it") {
  RunResult rows =
      run_of({scenario_labelled("files", Label::pass), scenario_labelled("local", Label::unsupported)});
  Receipt receipt;
  std::string reason;
  SECTION("an unsupported row that is not required") {}
  SECTION("a required one") {
    receipt.required_rows = {"local"};
    reason = "the required row `local` is unsupported";
  }
  SECTION("a required row that is not there") {
    receipt.required_rows = {"other"};
    reason = "the required row `other` did not run";
  }
  SECTION("a fail") {
    rows.scenarios.push_back(scenario_labelled("x", Label::fail));
    reason = "1 row failed";
  }
  SECTION("an inconclusive row") {
    rows.scenarios.push_back(scenario_labelled("x", Label::inconclusive));
    reason = "1 row inconclusive";
  }
  SECTION("an interruption") {
    rows.interrupted = true;
    reason = "the run was interrupted";
  }
  SECTION("no pass at all") {
    rows.scenarios.erase(rows.scenarios.begin());
    reason = "no row passed";
  }
  const Findings findings{.run = rows, .receipt = receipt};
  const auto json = json_of(reports::results_json(findings));
  CHECK(conclude(findings).exit == (reason.empty() ? Exit::held : Exit::broken));
  CHECK(text_at(json, "/decision") == (reason.empty() ? "go" : "no-go"));
  CHECK(text_at(json, "/subject") == "the reference host");
  CHECK(text_at(json, "/rows/0/name") == rows.scenarios.front().title);
  CHECK(reports::terminal_text(findings).starts_with(
      reason.empty() ? "GO: the reference host\n" : "NO-GO: the reference host (" + reason + ")\n"));
}

TEST_CASE("every form of a receipt holds the whole record") {
  const Findings findings{.tool_version = "1.2.3",
                          .run = hostile_findings().run,
                          .receipt = Receipt{"The scope",
                                             "2027-01-02",
                                             "A reviewer",
                                             "An approver",
                                             {{"denied", "asked-for", "left-over"}},
                                             {{"plain pass", "declined-step"}},
                                             {"Hard links"},
                                             {},
                                             {"a row not run"}}};
  const std::string record = GENERATE_REF(reports::receipt_markdown(findings),
                                          reports::results_json(findings), reports::html_page(findings));
  for (const char* part :
       {"1.2.3", "0.12", "Debian 12", "The scope", "2027-01-02", "A reviewer", "An approver", "asked-for",
        "left-over", "declined-step", "Hard links", "a row not run", "GET /42"}) {
    CHECK_THAT(record, mentions(part));
  }
}

}  // namespace sandcheck::testing
