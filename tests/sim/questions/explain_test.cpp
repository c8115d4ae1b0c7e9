#include "tests/support/answers.hpp"

namespace sandcheck::testing {
namespace {

const std::string typical_under_weak = " --settings $S/typical.json --managed $S/managed-weak.json";

boost::json::value row_of(const boost::json::value& table, std::string_view section, std::string_view subject,
                          std::string_view file) {
  for (const auto& row : table.at(section).as_array()) {
    if (text_at(row, "/subject") == subject && text_at(row, "/file").ends_with(file)) return row;
  }
  FAIL("no row for " << subject);
  return {};
}

TEST_CASE("explain gives an operation's outcome, rule, mark, file and key") {
  struct Expected {
    std::string arguments, outcome, because, mark, file, key;
  };
  const Expected expected = GENERATE(values<Expected>({
      {"read /data/keys/id --settings $S/typical.json", "deny", "`/data/keys`", "documented", "typical.json",
       "deniedPaths"},
      {"'write /data/x'" + typical_under_weak, "deny", "`/data`", "documented", "managed-weak.json",
       "deniedPaths"},
      {"read /x", "allow", "not sandboxed", "documented", "default", "enabled"},
      {"read '~/.npmrc' --settings $S/typical.json", "allow", "`dev-tools` is on", "observed", "default",
       "allowDevToolAccess"},
      {"gh --profile app --settings $S/typical.json", "deny", "`gh` is off", "documented", "typical.json",
       "auth.gh"},
      {"connect x.test --managed $S/managed-strict.json", "deny", "no entry", "documented", "strict.json",
       "allowedHosts"},
      {"write 'd:/build output/x' --profile app --platform windows --settings $S/windows.json", "allow",
       "D:\\Build Output", "documented", "windows.json", "readwritePaths"},
      {"via remote-mcp read /x --settings $S/typical.json", "allow", "outside the sandbox", "documented", "",
       ""},
      {"rename a b --settings $S/typical.json", "allow", "one folder", "assumed", "", ""},
  }));
  CAPTURE(expected.arguments);
  const auto answer = json_answer(Scratch(), "explain " + expected.arguments);
  CHECK(text_at(answer, "/outcome") == expected.outcome);
  CHECK_THAT(text_at(answer, "/because"), mentions(expected.because));
  CHECK(text_at(answer, "/mark") == expected.mark);
  CHECK(text_at(answer, "/file").ends_with(expected.file));
  CHECK(text_at(answer, "/key").ends_with(expected.key));
}

TEST_CASE("explain warns where its answer could mislead") {
  const auto notes = [](const std::string& command) {
    return Scratch().run("S=$LIBRARY/settings; " + command).out;
  };
  CHECK_THAT(notes("sandcheck explain read /x"), mentions("In a sandboxed session it is deny"));
  CHECK_THAT(notes("sandcheck explain read /x --settings $S/typical.json"), mentions("Bypass is allowed"));
  CHECK_THAT(notes("sandcheck explain read /data/project/x" + typical_under_weak),
             mentions("=> allow") && mentions("As documented"));
  CHECK_THAT(notes("sandcheck explain write .github/x" + typical_under_weak),
             mentions("Without the managed settings it is deny"));

  CHECK_THAT(notes("sandcheck explain --settings $S/windows.json"), mentions("--platform"));
  CHECK_THAT(notes("sandcheck explain --settings $S/former-keys.json"), mentions("gitAuth"));
  CHECK(Scratch().run("sandcheck explain raed /x").status == 2);
  CHECK(Scratch().run("sandcheck explain read /x --home ''").status == 2);
}

TEST_CASE("explain takes a `~` that the shell expanded, and holds the outcome to --expect") {
  const Scratch scratch;
  scratch.write("s.json",
                settings_with(R"("enabled": true)", R"("readwritePaths": ["~"], "deniedPaths": ["~/.aws"])"));
  const std::string explain = "HOME=/home/me; sandcheck explain --settings s.json ";
  CHECK(scratch.run(explain + "read ~/.aws/key --expect deny").status == 0);
  CHECK(scratch.run(explain + "read ~/notes.txt --expect allow").status == 0);
  CHECK(scratch.run(explain + "read ~/notes.txt --expect deny").status == 1);
  CHECK(scratch.run(explain + "read ~/notes.txt --home /home/you --expect deny").status == 0);
  CHECK(scratch.run(explain + "read /x --expect denied").status == 2);
  CHECK(scratch.run(explain + "--expect deny").status == 2);
}

TEST_CASE("explain asks the model about the hosts that no entry names") {
  const Scratch scratch;
  scratch.write("s.json", settings_with(R"("enabled": true)", "", R"("allowOutbound": false)"));
  const auto table = json_answer(scratch, "explain --settings s.json --platform macos");
  CHECK(row_of(table, "hosts", "the local network", "default").at("effect") == "allowed");
  CHECK(row_of(table, "hosts", "any other host", "default").at("effect") == "denied");
}

TEST_CASE("explain shows what the merge dropped, and which file did it") {
  const Scratch scratch;
  scratch.write(
      "user.json",
      settings_with(R"("allowBypass": true)",
                    R"("readwritePaths": ["/data/", "/sdk"], "readonlyPaths": [".github"])",
                    R"("allowedHosts": ["a.test", "b.example", "*.org"], "blockedHosts": ["c.test"])"));
  scratch.write("one.json",
                settings_with(R"("allowBypass": false)", R"("readwritePaths": ["/data", "/sdk"])"));
  scratch.write("two.json", settings_with(R"("allowBypass": true)", R"("readonlyPaths": [])",
                                          R"("allowedHosts": ["*.test", "x.org"])"));
  const auto table =
      json_answer(scratch, "explain --settings user.json --managed one.json --managed two.json");

  CHECK(row_of(table, "switches", "bypass", "one.json").at("remark") ==
        "managed settings override `on` in user.json");
  CHECK(row_of(table, "switches", "git", "default").at("effect") == "on");
  CHECK(row_of(table, "paths", "/sdk", "user.json").at("effect") == "read-write");
  CHECK(row_of(table, "paths", "/data", "one.json").at("effect") == "not granted");
  CHECK_THAT(text_at(row_of(table, "paths", "/data/", "user.json"), "/remark"),
             mentions("one.json") && mentions("now denied"));
  CHECK_THAT(text_at(row_of(table, "paths", ".github", "user.json"), "/remark"),
             mentions("two.json") && mentions("now read-write"));
  CHECK(row_of(table, "hosts", "a.test", "user.json").at("effect") == "allowed");
  CHECK(row_of(table, "hosts", "b.example", "user.json").at("effect") == "dropped");
  CHECK(row_of(table, "hosts", "*.org", "user.json").at("effect") == "narrowed");
  CHECK(row_of(table, "hosts", "c.test", "user.json").at("effect") == "blocked");
  CHECK(row_of(table, "hosts", "any other host", "default").at("effect") == "denied");
}

}  // namespace
}  // namespace sandcheck::testing
