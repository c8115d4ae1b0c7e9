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
  for (const Scenario& scenario : scenarios) {
    CHECK_THAT(page, mentions(std::filesystem::relative(scenario.location.file, folder).string() + ')'));
  }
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
