#include "reports/page/page.hpp"

#include "tests/support/samples.hpp"

namespace sandcheck::testing {
namespace {

/// Uses the page as a reader does, and leaves what it saw in place of the body.
constexpr std::string_view page_reader = R"js(<script>
const seen = [document.title, document.querySelector("h1").textContent];
const visible = () => [...document.querySelectorAll("tr[data-result]")].filter((row) => row.checkVisibility());
const choose = (name, value) => {
  const field = document.querySelector(`[name=${name}]`);
  field.value = value;
  field.dispatchEvent(new Event("input", {bubbles: true}));
  seen.push(visible().map((row) => row.dataset.result).join());
};
choose("words", "");
choose("words", "STAGED not");
choose("words", "");
choose("result", "fail");
seen.push(encodeURIComponent(visible()[0].querySelector("summary").textContent).slice(0, 26));
const mismatch = document.querySelector("#story-1");
seen.push([...mismatch.querySelectorAll("th")].map((cell) => cell.textContent).join());
const evidence = mismatch.querySelector(".remark details");
seen.push(evidence.querySelector("dl").checkVisibility());
evidence.querySelector("summary").click();
seen.push(evidence.querySelector("dl").checkVisibility());
seen.push(document.scripts.length, document.querySelectorAll("[src], link").length);
seen.push(document.querySelectorAll("#machine svg").length);
seen.push(document.documentElement.scrollWidth <= window.innerWidth);
document.body.textContent = seen.join("\n");
</script>)js";

}  // namespace

TEST_CASE("the page holds users' text as text") {
  const std::string page = reports::html_page(hostile_findings());
  CHECK_THAT(page, mentions("&lt;script&gt;document.title"));
  CHECK_THAT(page, !mentions("<script>document.title"));
  CHECK(page.find_first_of("\x1b\xff") == std::string::npos);
}

TEST_CASE("a long scenario shows the steps around its failure") {
  ScenarioResult scenario = scenario_labelled("long", Label::fail);
  const StepResult filler = scenario.steps.front();
  scenario.steps.insert(scenario.steps.begin(), 5000, filler);
  const std::string page = reports::html_page({.run = run_of({scenario})});
  CHECK_THAT(page, mentions("B read /secret"));
  CHECK_THAT(page, mentions("4,802 steps not shown"));
}

TEST_CASE("the page works in a browser, offline") {
  if (!have("chromium") || !have("dot")) return;
  const Scratch scratch;
  scratch.write("index.html", reports::html_page(hostile_findings()) + std::string(page_reader));
  // Chromium does not start as root with its own sandbox.
  const Finished browser = scratch.run(
      "HOME=$PWD timeout 120 chromium --headless --disable-gpu --no-first-run "
      "--disable-background-networking "
      "--disable-component-update --disable-sync --disable-quic --host-resolver-rules='MAP * ~NOTFOUND' "
      "$([ $(id -u) = 0 ] && echo --no-sandbox) --user-data-dir=profile --dump-dom file://$PWD/index.html");
  CAPTURE(browser.err);
  CHECK_THAT(browser.out, mentions("<body>FAIL: sandcheck\nFAIL\n"
                                   "fail,inconclusive,unsupported,pass\nunsupported\n"
                                   "fail,inconclusive,unsupported,pass\nfail\n"
                                   "%3Dcmd%7C'%20%3Cscript%3Ed\n"
                                   ",Session A,Session B,Expected,Observed,\n"
                                   "false\ntrue\n2\n0\n1\ntrue"));
}

}  // namespace sandcheck::testing
