#include "reports/text/text.hpp"

#include <algorithm>

#include "reports/formats/markdown.hpp"
#include "reports/formats/markdown_report.hpp"
#include "reports/text/terminal.hpp"
#include "tests/support/samples.hpp"

namespace sandcheck::testing {

TEST_CASE("text cannot drive the terminal") {
  CHECK(reports::printable("a\x1b[2Jb\r\n") == "a\\x1b[2Jb\\x0d\\x0a");
  CHECK(reports::printable("\xc2\x9b|\xff|é日本") == "\\u009b|\\xff|é日本");
  CHECK(reports::printable(std::string{'\xe2', '\x80', '\xae'}) == "\\u202e");
  CHECK(reports::terminal_text(hostile_findings()).find_first_of("\x1b\xff") == std::string::npos);
}

TEST_CASE("tables align by what a terminal shows") {
  CHECK(reports::text_table({{"日本", "x"}, {"e\u0301", "y"}, {"a long last cell"}}, 1) ==
        " 日本  x\n e\u0301     y\n a long last cell\n");
}

TEST_CASE("a paragraph wraps between words") {
  const std::string long_word(60, 'x');
  CHECK(reports::wrapped(long_word + " a " + long_word, 2) == "  " + long_word + " a\n  " + long_word + "\n");
}

TEST_CASE("Markdown shows users' text as it is") {
  using namespace reports::markdown;
  CHECK(text("<b>*a*|[x](y)\n# z") == "&lt;b>\\*a\\*\\|\\[x\\](y)\\\\x0a\\# z");
  CHECK(text("@team http://x www.x") == "@&#8288;team http\\://x www\\.x");
  CHECK(cell_code("a|`b`") == "`` a\\|`b` ``");
  CHECK(block("```\nx") == "````text\n```\nx\n````\n\n");
}

TEST_CASE("the job summary leads with the verdict and shows each failure") {
  const std::string page = reports::summary_markdown(hostile_findings());
  CHECK(page.starts_with("# FAIL: 1 property violated; 1 scenario failed; 1 scenario inconclusive\n"));
  CHECK_THAT(page, mentions("expected deny, observed allow"));
  CHECK_THAT(page, mentions("behaves as \\`grant-in-deny granted\\`"));
  CHECK_THAT(page, mentions("### inconclusive: no control"));
}

TEST_CASE("a passing verify is one screen, however large") {
  Findings findings = hostile_findings();
  findings.check->properties.back().standing = Standing::not_promised;
  findings.check->universes.assign(300, {"derived", 2, 10, true, {"project add denied /a"}, {}});
  findings.run = run_of(std::vector(2000, scenario_labelled("a pass", Label::pass)));
  const std::string text = reports::terminal_text(findings);
  CHECK(std::ranges::count(text, '\n') <= 24);
  CHECK_THAT(text, mentions("2,000 pass, 0 fail, 0 inconclusive, 0 unsupported"));
  CHECK_THAT(text, mentions("\nPASS: "));
}

TEST_CASE("scenarios that lack a verdict for one reason are shown once") {
  const std::string text =
      reports::terminal_text({.run = run_of(std::vector(500, scenario_labelled("x", Label::inconclusive)))});
  CHECK_THAT(text, mentions("499 more scenarios for the same reason"));
  CHECK_THAT(text, mentions("NO VERDICT: 500 scenarios inconclusive"));
}

TEST_CASE("check tells a witness as a story, and as a scenario that runs") {
  const Scratch scratch;
  const Finished check = scratch.run("sandcheck check $LIBRARY/universes/carve-out.universe | tee told");
  CHECK_THAT(check.out, mentions("\n  1. "));
  const Finished sim =
      scratch.run("sed -n '/^    scenario /,/^$/p' told > pasted.scenario && sandcheck sim pasted.scenario");
  CHECK(sim.status == 0);
}

}  // namespace sandcheck::testing
