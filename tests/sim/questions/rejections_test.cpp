#include "tests/support/answers.hpp"

namespace sandcheck::testing {
namespace {

/// The messages of the audit's `rejected-setting` findings.
std::string rejections_in(const Scratch& scratch, const std::string& arguments) {
  std::string messages;
  const auto answer = json_answer(scratch, "audit " + arguments);
  for (const auto& finding : answer.at("findings").as_array()) {
    if (finding.at("id") != "rejected-setting") continue;
    CHECK(finding.at("severity") == "high");
    messages += text_at(finding, "/message");
  }
  return messages;
}

TEST_CASE("a managed file that is not plain JSON is read, and fails the audit and the diff gate") {
  const std::string change = GENERATE(R"(1s/^/\xef\xbb\xbf/)", "2s|$| // ours|", R"(s/"~\/.gemrc"/&,/)");
  CAPTURE(change);
  const Scratch scratch;
  REQUIRE(scratch
              .run("cp $LIBRARY/settings/managed-strict.json old.json && sed '" + change +
                   "' old.json > new.json")
              .status == 0);
  CHECK_THAT(rejections_in(scratch, "--managed new.json"), mentions("new.json:") && mentions("applies none"));
  CHECK(scratch.run("sandcheck audit --managed new.json").status == 1);
  CHECK(scratch.run("sandcheck audit --managed new.json --allow rejected-setting --profile app").status == 0);
  CHECK(rejections_in(scratch, "--settings new.json") == "");

  CHECK(json_answer(scratch, "explain --managed new.json read '~/.npmrc'").at("outcome") == "allow");
  CHECK_THAT(scratch.run("sandcheck check --managed new.json --sessions 1 --platform linux").out,
             mentions("cannot read a managed file") && mentions("violated: keep secret ~/."));
  CHECK(scratch.run("sandcheck diff managed:old.json managed:new.json --fail-on wider").status == 1);
  CHECK(
      scratch.run("sandcheck diff managed:new.json managed:old.json --fail-on wider --profile app").status ==
      0);
}

TEST_CASE("host entries and values that Copilot CLI rejects are found where that loosens the policy") {
  struct Case {
    std::string network, in_user_file, in_managed_file;
  };
  const Case one = GENERATE(values<Case>({
      {R"("blockedHosts": ["10.0.0.0/8", "a.test"])", "ignores the whole file", "blocks nothing"},
      {R"("blockedHosts": ["build.1", "fe80::1%lo"])", "`build.1` and 1 more", "blocks nothing"},
      {R"("allowedHosts": ["192.0.2.0/24"])", "ignores the whole file", "leaves no allow list"},
      {R"("allowedHosts": ["192.0.2.0/24", "a.test"])", "ignores the whole file", ""},
      {R"("proxy": "http://proxy.test")", "needs an object", ""},
      {R"("proxy": {"url": "http://proxy.test"})", "", ""},
      {R"("blockedHosts": ["192.0.2.1", "2001:db8::1", "[::1]", "*.a1", "*", "1.test."])", "", ""},
  }));
  CAPTURE(one.network);
  const Scratch scratch;
  scratch.write("s.json", settings_with(R"("enabled": true)", "", one.network));
  for (const auto& [flag, expected] :
       {std::pair("--settings", one.in_user_file), std::pair("--managed", one.in_managed_file)}) {
    const std::string found = rejections_in(scratch, std::string(flag) + " s.json");
    CHECK_THAT(found, mentions(expected));
    CHECK(found.empty() == expected.empty());
  }
}

TEST_CASE("a value of the wrong type outside `sandbox` voids a user's file") {
  const auto [member, is_void] = GENERATE(table<std::string, bool>({{R"("beep": "no")", true},
                                                                    {R"("allowedUrls": "a.test")", true},
                                                                    {R"("model": 5)", true},
                                                                    {R"("beep": false)", false},
                                                                    {R"("madeUp": 5)", false}}));
  CAPTURE(member);
  const Scratch scratch;
  scratch.write("s.json", "{" + member + R"(, "sandbox": {"enabled": true}})");
  CHECK(rejections_in(scratch, "--settings s.json").empty() != is_void);
  CHECK(scratch.run("sandcheck check --settings s.json").status == (is_void ? 1 : 0));
}

TEST_CASE("a block in place of its addresses fails the diff gate, and one beside them is fine") {
  const Scratch scratch;
  const auto blocking = [&](const std::string& file, const std::string& entries) {
    scratch.write(file, settings_with(R"("enabled": true)", "", R"("blockedHosts": [)" + entries + "]"));
  };
  blocking("old.json", R"("192.0.2.1")");
  blocking("replaced.json", R"("192.0.2.0/24")");
  blocking("added.json", R"("192.0.2.1", "192.0.2.0/24")");
  const Finished replaced =
      scratch.run("sandcheck diff managed:old.json managed:replaced.json --fail-on wider");
  CHECK(replaced.status == 1);
  CHECK_THAT(replaced.out, mentions("wider: `A connect 192.0.2.1`"));
  CHECK(scratch.run("sandcheck diff managed:old.json managed:added.json --fail-on wider").status == 0);
  CHECK(scratch.run("sandcheck diff old.json added.json --fail-on wider").status == 1);
  CHECK(scratch.run("sandcheck diff added.json added.json").status == 0);
}

TEST_CASE("keys of Copilot's that the model leaves out are not called unknown") {
  const Scratch scratch;
  scratch.write("s.json", R"({"sandbox": {"overridable": {}, "userPolicy": {"experimental": {}}}})");
  const std::string notes = scratch.run("sandcheck sim --managed s.json").err;
  CHECK_THAT(notes, mentions("`sandbox.userPolicy.experimental` is a real key") &&
                        mentions("`sandbox.overridable` counts only in settings from the server"));
}

}  // namespace
}  // namespace sandcheck::testing
