#include "tests/support/answers.hpp"

namespace sandcheck::testing {
namespace {

TEST_CASE("a user's file with Windows paths is judged on Windows too, unless a platform is named") {
  const Scratch scratch;
  scratch.write("old.json", settings_with(R"("enabled": true)", R"("deniedPaths": ["C:\\keys"])"));
  scratch.write("new.json", settings_with(R"("enabled": true)",
                                          R"("deniedPaths": ["C:\\keys"], "readwritePaths": ["D:\\out"])"));
  CHECK(scratch.run("sandcheck diff old.json new.json --fail-on wider").status == 1);
  CHECK(scratch.run("sandcheck diff new.json old.json --fail-on wider").status == 0);
  CHECK_THAT(text_at(json_answer(scratch, "check --settings old.json"), "/design"),
             mentions("on linux, windows;"));
  CHECK_THAT(text_at(json_answer(scratch, "check --settings old.json --platform linux"), "/design"),
             mentions("on linux;"));
  CHECK_THAT(scratch.run("sandcheck audit --settings $LIBRARY/settings/windows.json").out,
             mentions("token-exfiltration"));
  CHECK_THAT(scratch.run("sandcheck explain read c:/keys/id.txt --settings old.json").out,
             mentions("On Windows it is deny"));
}

}  // namespace
}  // namespace sandcheck::testing
