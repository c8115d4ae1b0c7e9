#include <filesystem>

#include "scenarios/language/parse.hpp"
#include "sim/explore/simulate.hpp"
#include "tests/support/real/agents.hpp"

namespace sandcheck::testing {
namespace {

TEST_CASE("each known difference states the model's outcomes, and has its row") {
  const std::string folder = source_file("scenarios/library/differences");
  const std::string page = Scratch().read(source_file("docs/differences.md"));
  const std::vector<Scenario> scenarios = read_scenarios(std::vector{folder});
  CHECK(exit_of(sim::simulate(scenarios)) == Exit::held);
  for (const Scenario& scenario : read_scenarios(std::vector{folder + "/mxc"})) {
    CHECK_THAT(page, mentions(std::filesystem::relative(scenario.location.file, folder).string() + ')'));
  }
  for (const Scenario& scenario : read_scenarios(std::vector{folder + "/copilot"}, {.header = {"cli"}})) {
    INFO(scenario.title);
    CHECK(sim::predict(scenario).back() != scenario.lines.back().expected);
  }
}

TEST_CASE("the page of differences has what diff finds between cli-documented and cli", "[long]") {
  const Scratch scratch;
  const std::string rows = scratch.run("bash " + source_file("scripts/differences")).out;
  CHECK_THAT(scratch.read(source_file("docs/differences.md")), mentions("|---|---|---|---|\n" + rows + '\n'));
  for (const Option option : every<Option>) {
    const bool differs = options_of({"cli"})[option] != options_of({"cli-documented"})[option];
    INFO(word(option));
    CHECK(differs == (rows.find("| `" + std::string(word(option)) + "` |") != std::string::npos));
  }
}

TEST_CASE("what was seen on Copilot CLI holds in the model, and on the reference host", "[long]") {
  const std::string name = GENERATE("scenarios/library/copilot", "tests/recorded");
  const Scratch scratch;
  CHECK(scratch.run("sandcheck sim " + source_file(name)).status == 0);
  if (!lab_works()) return;
  const auto totals =
      result_of(scratch, "replay --allow-unsupported " + source_file(name), 0).at("totals").as_object();
  CHECK(totals.at("pass").as_int64() > 20);
}

TEST_CASE("the versions that doctor advises are those that the tests install") {
  const std::string advice(
      real::install_advice(GENERATE(real::BackendName::mxc, real::BackendName::copilot)));
  const std::size_t package = advice.find('@');
  CHECK_THAT(Scratch().read(source_file("scripts/install-agents")),
             mentions(advice.substr(package, advice.find('`', package) - package)));
}

}  // namespace
}  // namespace sandcheck::testing
