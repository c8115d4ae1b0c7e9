#include "tests/support/answers.hpp"

namespace sandcheck::testing {
namespace {

TEST_CASE("Settings and claims that look fine, and are not, get the right answer") {
  struct Case {
    std::string command;
    int status;
    std::string said;
  };
  const Case one = GENERATE(values<Case>({
      {"diff lan-old.json lan-new.json --fail-on wider", 1, "via builtin connect 192.168.1.10"},
      {"diff managed:ro-old.json managed:ro-new.json --fail-on wider", 1, "wider: `A write /data/prod"},
      {"diff managed:ro-old.json managed:ro-new.json --fail-on wider --settings ro-user.json", 1,
       "wider: `A write /data/prod"},
      {"diff managed:strict.json managed:strict-one-home.json --fail-on wider", 1, "home /home/another-dev"},
      {"diff managed:dev-tools-off.json managed:dev-tools-on.json --fail-on wider", 1, "~/.yarnrc.yml"},
      {"diff strict.json strict-uncapped.json --fail-on wider", 3, "managed:strict.json"},
      {"diff managed:strict.json managed:strict-uncapped.json --fail-on wider", 1, "project add readwrite"},
      {"diff managed:perm-old.json managed:perm-new.json --fail-on wider", 3, "`permissions`"},
      {"diff editor-locked.json editor-open.json --fail-on wider", 3, "chat.agent.sandbox.enabled"},
      {"diff managed:nested.json managed:nested.json", 0, "SAME"},
      {"check --managed nested-deeper.json", 1, "violated: keep secret ~/src/team/a/b/secrets"},
      {"check --managed comment.json", 1, "violated: the files are read as written"},
      {"check --managed typo.json --profile app", 1, "violated: the files are read as written"},
      {"check --settings user-cidr.json", 1, "violated: sessions are sandboxed"},
      {"check ../claims/idle-edit.universe --settings user-cidr.json", 1, "violated: sessions are sandboxed"},
      {"check --settings user-tight.json", 0, "keep within registry.corp.example"},
      {"check --managed empty.json", 3, "not-exercised: the files promise something"},
      {"check --managed lockout.json", 1, "start A => blocked"},
      {"audit --managed lockout.json", 1, "locks-out"},
      {"check --managed denies-maven.json", 1, "violated: keep secret ~/.m2"},
      {"audit --managed denies-maven.json", 1, "~/.m2/settings.xml"},
      {"explain read '~/.m2/settings.xml' --managed denies-maven.json", 0, "=> allow"},
      {"explain read '~/.aws/credentials' --settings user-cidr.json", 0, "=> allow"},
      {"check ../claims/any-user.universe --managed perm-new.json", 1, "violated: ssh key unreadable"},
      {"check ../claims/never-varied.universe", 3, "not-exercised: broken host runs nothing"},
      {"check ../claims/no-probe.universe", 1, "violated: no prompt is ever offered"},
      {"check ../claims/unspecified.universe", 3, "`unspecified`"},
      {"check ../claims/idle-edit.universe", 0, "PASS"},
  }));
  CAPTURE(one.command);
  const Finished run =
      Scratch().run("cd " + source_file("tests/cases/settings") + " && sandcheck " + one.command);
  CHECK(run.status == one.status);
  CHECK_THAT(run.out, mentions(one.said));
}

}  // namespace
}  // namespace sandcheck::testing
