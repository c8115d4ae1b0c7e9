#include <fmt/format.h>

#include "sim/questions/audit.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/pages.hpp"
#include "tests/support/program.hpp"

namespace sandcheck::testing {
namespace {

TEST_CASE("the examples of the language page hold") {
  const Scratch scratch;
  const std::string page = scratch.read(source_file("docs/language.md"));
  for (const auto& [kind, command] : {std::pair("scenario", "sim"), std::pair("universe", "check")}) {
    for (const std::string& block : fenced_blocks(page, kind)) {
      scratch.write("example", block);
      const Finished finished = scratch.run(fmt::format("sandcheck {} example", command));
      INFO(finished.out << finished.err);
      CHECK(finished.status == 0);
    }
  }
}

TEST_CASE("the settings page runs, and names every finding") {
  const Scratch scratch;
  const std::string page = scratch.read(source_file("docs/settings.md"));
  for (const std::string& command : fenced_blocks(page, "sh")) {
    CAPTURE(command);
    CHECK(scratch.run(fmt::format("cd '{}' && {}", source_file(""), command)).status == 0);
  }
  for (const auto id : words<sim::Weakness>) CHECK_THAT(page, mentions(fmt::format("| `{}` |", id)));
}

}  // namespace
}  // namespace sandcheck::testing
