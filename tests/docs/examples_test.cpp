#include "tests/support/pages.hpp"
#include "tests/support/real/lab.hpp"

namespace sandcheck::testing {
namespace {

/// Puts shipped files in place, each given as "FROM TO".
void provide(const Scratch& scratch, std::initializer_list<std::string> copies) {
  for (const std::string& copy : copies) REQUIRE(scratch.run("cp -r $LIBRARY/" + copy).status == 0);
}

}  // namespace

TEST_CASE("the README's commands for your own files run", "[long]") {
  if (!lab_works()) return;
  const Scratch scratch;
  scratch.write("scripts/run", "#!/bin/sh\nexec sandcheck \"$@\"\n");
  scratch.write(".copilot/settings.json", "{}");
  provide(scratch, {"settings/managed-strict.json managed-settings.json",
                    "settings/managed-strict.json old.json", "settings/managed-weak.json new.json"});
  // The simulator is given no step, which is bad input.
  CHECK(statuses_of(scratch, commands_in("README.md", "scripts/run audit")) == "1012");
}

TEST_CASE("the gates of the CI page pass a strict file") {
  if (!lab_works()) return;
  const Scratch scratch;
  provide(scratch, {"settings/managed-strict.json managed-settings.json"});
  // The change only tightens, which a plain `diff` would fail.
  REQUIRE(scratch.run("sed /allowBypass/d managed-settings.json > before.json").status == 0);
  CHECK(statuses_of(scratch, commands_in("docs/ci.md", "sandcheck audit")) == "0000");
  CHECK(scratch.read("job-summary.md").starts_with("# PASS"));
}

TEST_CASE("the shards of the CI page add up") {
  if (!lab_works()) return;
  const Scratch scratch;
  provide(scratch, {"scenarios/transitions.scenario suite"});
  CHECK(statuses_of(scratch, commands_in("docs/ci.md", "--shard")) == "00");
  CHECK(scratch.read("report/summary.md").starts_with("# PASS"));
}

TEST_CASE("the QA page's suite replays, and its cards get no verdict until they are filled in", "[long]") {
  if (!lab_works()) return;
  const Scratch scratch;
  CHECK(statuses_of(scratch, commands_in("docs/qa.md", "replay suite")) == "00");
  CHECK(statuses_of(scratch, commands_in("docs/qa.md", "--by-hand")) == "003");
  CHECK(scratch.read("cards/receipt.md").starts_with("# NO-GO"));
}

TEST_CASE("the acceptance page ends in a go") {
  if (!lab_works()) return;
  const Scratch scratch;
  provide(scratch, {"settings/typical.json settings.json", "settings/managed-strict.json managed.json"});
  CHECK(statuses_of(scratch, commands_in("docs/acceptance.md", "sandcheck accept")) == "00");
  CHECK_THAT(scratch.read("receipt/receipt.md"), mentions("# GO") && mentions("Security team"));
}

TEST_CASE("the example adapter runs as the backends page shows it") {
  if (!lab_works()) return;
  const Scratch scratch;
  provide(scratch, {".. scenarios", "../../examples examples"});
  CHECK(statuses_of(scratch, commands_in("docs/backends.md", "--adapter")) == "0");
}

}  // namespace sandcheck::testing
