#include <fmt/format.h>

#include <cctype>
#include <sstream>

#include "model/faults/faults.hpp"
#include "model/properties/properties.hpp"
#include "tests/support/pages.hpp"
#include "tests/support/real/lab.hpp"

namespace sandcheck::testing {
namespace {

/// Runs each `$` line of a page's console blocks. The lines below it must be in its output, in that order.
void follow_console_blocks(const Scratch& scratch, const std::string& page) {
  std::string output;
  for (const std::string& block : fenced_blocks(page, "console")) {
    std::istringstream lines(block);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("$ ")) {
        const Finished finished = scratch.run(line.substr(2));
        INFO(line << '\n' << finished.err);
        REQUIRE((finished.status == 0 || finished.status == 1));
        output = finished.out;
      } else {
        REQUIRE_THAT(output, mentions(line));
        output.erase(0, output.find(line) + line.size());
      }
    }
  }
}

}  // namespace

TEST_CASE("The designer's walk-through runs as printed") {
  if (!lab_works()) return;
  const Scratch scratch;
  const std::string page = scratch.read(source_file("docs/designer.md"));
  scratch.write("question.universe", fenced_blocks(page, "universe").front());
  follow_console_blocks(scratch, page);
}

TEST_CASE("The requirements page's proof runs as printed") {
  const Scratch scratch;
  const std::string page = scratch.read(source_file("docs/requirements.md"));
  scratch.write("fleet.universe", fenced_blocks(page, "universe").front());
  scratch.write("managed-strict.json",
                scratch.read(source_file("scenarios/library/settings/managed-strict.json")));
  follow_console_blocks(scratch, page);
}

TEST_CASE("verify prints what the README shows", "[long]") {
  if (!lab_works()) return;
  const Scratch scratch;
  follow_console_blocks(scratch, scratch.read(source_file("README.md")));
}

TEST_CASE("verify replays all that it generates from real settings") {
  if (!lab_works()) return;
  const Finished finished = Scratch().run(
      "sandcheck verify --profile cli-documented --settings $LIBRARY/settings/typical.json --managed "
      "$LIBRARY/settings/managed-weak.json --json | "
      "jq -c '[.exit, .generated > 500, .generated == (.replay.scenarios | length), .replay.totals.fail, "
      ".replay.totals.inconclusive]'");
  CHECK(finished.out == "[0,true,true,0,0]\n");
}

TEST_CASE("The reference host answers each corner of the rules as the library states it") {
  if (!lab_works()) return;
  const std::string name = GENERATE("sessions", "paths", "hosts");
  const RunResult run =
      replayed(Scratch().read(source_file("scenarios/library/scenarios/" + name + ".scenario")));
  CHECK(failures_of(run) == "");
  CHECK(totals_of(run).pass > 5);
}

TEST_CASE("The rules page states each option, property and fault as the model has it") {
  const std::string page = Scratch().read(source_file("docs/rules.md"));
  const auto initial = [](Mark mark) { return static_cast<char>(std::toupper(word(mark).front())); };
  for (const Option option : every<Option>) {
    std::string row = fmt::format("| `{}`", word(option));
    for (const Profile& profile : profiles()) {
      const Header header{std::string(profile.name)};
      row += fmt::format(" | `{}` {}", options_of(header)[option].value(), initial(mark_of(header, option)));
      CHECK(std::ranges::any_of(profile.values, [&](const MarkedValue& one) {
        return one.value.option == option && !one.only_on;
      }));
    }
    CHECK_THAT(page, mentions(row));
  }
  for (const Fault fault : every<Fault>) {
    const Property property = model::property_broken_by(fault);
    const std::size_t row =
        page.find(fmt::format("| `{}` | {} |", word(property), model::claim_of(property)));
    REQUIRE(row != std::string::npos);
    CHECK_THAT(page.substr(row, page.find('\n', row) - row), mentions(fmt::format("`{}`", word(fault))));
  }
}

}  // namespace sandcheck::testing
