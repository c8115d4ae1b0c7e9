#include <map>
#include <set>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace sandcheck::testing {
namespace {

std::string grep_sources(const std::string& arguments) {
  return Scratch().run("cd '" + source_file("") + "' && grep -r --include='*.?pp' " + arguments).out;
}

}  // namespace

TEST_CASE("no folder includes itself by way of others") {
  std::istringstream lines(
      grep_sources(R"(-o '^#include "[^"]*' model scenarios sim real-backend reports cli)"));
  std::map<std::string, std::set<std::string>> reaches;
  const auto folder_of = [](const std::string& file) { return file.substr(0, file.rfind('/')); };
  for (std::string line; std::getline(lines, line);) {
    const std::string from = folder_of(line.substr(0, line.find(':')));
    if (const std::string to = folder_of(line.substr(line.find('"') + 1)); to != from)
      reaches[from].insert(to);
  }
  REQUIRE(reaches.size() > 20);
  for (const auto& [middle, onward] : reaches) {
    for (auto& [from, reached] : reaches) {
      if (from != middle && reached.contains(middle)) reached.insert(onward.begin(), onward.end());
    }
  }
  for (const auto& [from, reached] : reaches) {
    INFO(from);
    CHECK_FALSE(reached.contains(from));
    if (from.starts_with("real-backend"))
      CHECK_FALSE((reached.contains("model/policy") || reached.contains("model/session")));
  }
}

TEST_CASE("only the model, and the report that shows them, name the state's fields") {
  const std::string fields =
      R"(-lE '\b([sS]hared|[sS]ession)\.(saved|managed|default_on|undetermined|source|host|held|phase|on|chosen)\b' )";
  CHECK(grep_sources(fields + "scenarios sim reports cli") == "reports/text/simulator.cpp\n");
}

}  // namespace sandcheck::testing
