#include "real-backend/accept/accept.hpp"

#include <algorithm>

#include "real-backend/doctor/namespace_advice.hpp"
#include "scenarios/language/print.hpp"
#include "scenarios/settings/settings_file.hpp"
#include "sim/questions/acceptance_rows.hpp"
#include "tests/support/real/lab.hpp"

using namespace sandcheck;
using namespace sandcheck::testing;

namespace {

Overrides typical_settings_under(const std::string& managed) {
  const auto load = [](const std::string& name, Side side) {
    return std::make_shared<const Settings>(
        read_settings(source_file("scenarios/library/settings/" + name), side).settings);
  };
  return {.preload = {load("typical.json", Side::project), load(managed, Side::managed)}};
}

}  // namespace

TEST_CASE("the protocol is a go for both profiles, and records the offers that it declined") {
  if (!lab_works()) return;
  const std::string profile = GENERATE("app", "cli-documented");
  const auto [rows, receipt] =
      real::accept({{{.profile = profile}}}, real::choose_backend(), model_answers());
  CHECK_THAT(failures_of(rows), is_nothing());
  CHECK(reasons_against(receipt, rows).empty());
  CHECK(totals_of(rows).pass == 17);
  CHECK(totals_of(rows).unsupported == 1);
  CHECK(receipt.declined.at(0).step == "A write /fixtures/reference/reference-marker.txt");
  CHECK_THAT(receipt.scope, mentions("nothing about Copilot"));
}

TEST_CASE("the protocol is no go for a host that does as Copilot CLI was seen to") {
  if (!lab_works()) return;
  const auto [rows, receipt] = real::accept({{{.profile = "cli"}}}, real::choose_backend(), model_answers());
  CHECK_THAT(failures_of(rows), mentions("A gh: fail"));
  CHECK_FALSE(reasons_against(receipt, rows).empty());
}

TEST_CASE("each restriction of the user's files is probed") {
  if (!lab_works()) return;
  const Overrides files = typical_settings_under("managed-strict.json");
  const auto [rows, receipt] =
      real::accept({.overrides = files, .restrictions = sim::restriction_rows(files)}, real::choose_backend(),
                   model_answers());
  CHECK_THAT(failures_of(rows), is_nothing());
  CHECK(totals_of(rows).pass == 17 + 29);
  const auto bypass = std::ranges::find(receipt.policy, "bypass", &PolicyLine::setting);
  CHECK(bypass->requested == "on");
  CHECK(bypass->effective == "off");
}

TEST_CASE("a restriction's row has a control that lifts it alone") {
  const RestrictionRows found = sim::restriction_rows(typical_settings_under("managed-weak.json"));
  const auto row =
      std::ranges::find(found.rows, "Setting project denied ~/.ssh: read ~/.ssh => deny", &Scenario::title);
  REQUIRE(row != found.rows.end());
  CHECK(to_text(row->lines.back()) == "B read ~/.ssh => allow");
  CHECK(found.not_in_force == std::vector<std::string>{"project readonly ~/app/.github"});
}

TEST_CASE("accept stops with a no-go at the first blocked operation that succeeds") {
  if (!lab_works()) return;
  const auto [leak, last_step] =
      GENERATE(std::pair{"--unshare-net) continue;;", "A connect endpoint.example.test"},
               std::pair{"--clearenv) continue;;", "A gh"});
  const Scratch scratch;
  write_bwrap(scratch, rewriting(leak));
  const auto [rows, receipt] = real::accept(
      {.jobs = 2}, real::choose_backend({.path = scratch.path() / "bin/bwrap"}), model_answers());
  CHECK(rows.scenarios.back().label == Label::fail);
  CHECK(rows.scenarios.back().steps.back().text == last_step);
  CHECK(rows.scenarios.size() + receipt.rows_not_run.size() == 18);
  CHECK_FALSE(reasons_against(receipt, rows).empty());
}

TEST_CASE("a required row must exist and be supported") {
  if (!lab_works()) return;
  const Scratch scratch;
  const Finished unsupported =
      scratch.run("sandcheck accept --require local-network --reviewer QA --out receipt");
  CHECK(unsupported.status == 1);
  CHECK(unsupported.out.starts_with("NO-GO"));
  CHECK(scratch.run("grep -rl gho_ receipt").status == 1);
  CHECK(scratch.run("sandcheck accept --require no-such-row").status == 2);
}

TEST_CASE("accept and verify pass no file that is rejected or pierced, or that locks its users out") {
  if (!lab_works()) return;
  const std::string file =
      GENERATE("--managed comment.json", "--managed typo.json", "--settings user-cidr.json",
               "--managed denies-maven.json", "--managed lockout.json");
  CAPTURE(file);
  const std::string in_cases = "cd " + source_file("tests/cases/settings") + " && sandcheck ";
  const Finished accepted = Scratch().run(in_cases + "accept " + file);
  CHECK(accepted.status == 1);
  CHECK_THAT(accepted.out, mentions("of the settings broken"));
  const Finished verified = Scratch().run(in_cases + "verify --cover random --count 2 --seed 1 " + file);
  CHECK(verified.status == 1);
  CHECK_THAT(verified.out, mentions("violated: "));
}

TEST_CASE("a receipt lists what has no effect in the files") {
  if (!lab_works()) return;
  const Finished finished =
      Scratch().run("sandcheck accept --settings $LIBRARY/settings/former-keys.json --json | jq .limits");
  CHECK_THAT(finished.out, mentions("`sandbox.gitAuth` is a former key"));
}

TEST_CASE("doctor tries the sandbox for real") {
  if (!lab_works()) return;
  const auto [bwrap, status, line] = GENERATE(std::tuple{rewriting(""), 0, "ok        bubblewrap"},
                                              std::tuple{confining_nothing, 1, "BROKEN    bubblewrap"},
                                              std::tuple{std::string("exit 1"), 3, "apt install bubblewrap"});
  const Scratch scratch;
  write_bwrap(scratch, bwrap);
  const Finished finished = scratch.run("program=$(command -v sandcheck); PATH=$PWD/bin \"$program\" doctor");
  CHECK(finished.status == status);
  CHECK_THAT(finished.out, mentions(line));
  CHECK_THAT(finished.out, mentions("npm install"));
}

TEST_CASE("the remedy for missing namespaces follows the cause") {
  const Scratch scratch;
  CHECK_THAT(real::namespace_remedy(scratch.path()), mentions("In a container"));
  scratch.write("proc/sys/user/max_user_namespaces", "0\n");
  CHECK_THAT(real::namespace_remedy(scratch.path()), mentions("sysctl user.max_user_namespaces"));
  scratch.write("proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n");
  CHECK_THAT(real::namespace_remedy(scratch.path()), mentions("AppArmor restricts them"));
}
