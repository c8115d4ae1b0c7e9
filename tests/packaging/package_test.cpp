#include <cstdlib>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace sandcheck::testing {
namespace {

/// Shell lines that print what bash offers for the last of the words.
std::string completions_for(const std::string& typed) {
  return R"sh(bash -c 'source root/usr/share/bash-completion/completions/sandcheck
COMP_WORDS=(sandcheck "$@"); COMP_CWORD=$#
_sandcheck sandcheck "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"' bash )sh" +
         typed;
}

}  // namespace

TEST_CASE("the Debian package is whole, and needs no checkout", "[external]") {
  const Scratch scratch;
  const Finished packed = scratch.run(
      "cpack --config \"$(dirname \"$(command -v sandcheck)\")/CPackConfig.cmake\" "
      "-B . && dpkg-deb --extract *.deb root");
  INFO(packed.out << packed.err);
  REQUIRE(packed.status == 0);

  CHECK_THAT(scratch.run("dpkg-deb --field *.deb Depends").out,
             mentions("bubblewrap") && mentions("libboost-json") && mentions("libcsv") && !mentions("-dev"));
  CHECK(scratch.run("ls root/usr/bin").out == "sandcheck\n");
  CHECK(scratch.run("root/usr/bin/sandcheck sim root/usr/share/sandcheck/scenarios").status == 0);

  const Finished verified =
      scratch.run("mkdir empty && cd empty && ../root/usr/bin/sandcheck verify --shard 1/100");
  if (verified.status == 3 && std::getenv("CI") == nullptr) {
    WARN("skipped: this machine cannot sandbox");
  } else {
    CHECK_THAT(verified.out, mentions("\nPASS: "));
  }

  const std::string page = " root/usr/share/man/man1/sandcheck.1.gz";
  CHECK(scratch.run("mandoc -T lint -W error" + page).status == 0);
  const Finished flags = scratch.run("mandoc -T ascii -O width=300" + page + R"sh( | sed 's/.\x08//g' > manual
for command in $(sandcheck --help | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p'); do
  sed -n "/^   $command\$/,/^   [a-z]/p" manual > section
  for flag in $(sandcheck $command --help | sed -n 's/^ *\(--[a-z-]*\).*/\1/p'); do
    grep -q -e "^ *$flag" section && echo "$command $flag" || echo "$command lacks $flag" >&2
  done
done)sh");
  CHECK(flags.err.empty());
  CHECK_THAT(flags.out, mentions("judge --reviewer") && mentions("sim --shard"));

  CHECK(scratch.run(completions_for("ju")).out == "judge\n");
  CHECK(scratch.run(completions_for("sim --sh")).out == "--shard\n");
  CHECK(scratch.run(completions_for("sim --profile ''")).out == "app cli cli-documented\n");
  CHECK(scratch.run(completions_for("sim --settings ''")).out == "\n");
}

}  // namespace sandcheck::testing
