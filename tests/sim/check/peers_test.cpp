#include <boost/json.hpp>
#include <cstdlib>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace sandcheck::testing {

TEST_CASE("SPIN and Rumur count the states that the checker does", "[external]") {
  const Scratch scratch;
  if (scratch.run("command -v spin && command -v rumur").status != 0) {
    REQUIRE(std::getenv("CI") == nullptr);
    WARN("skipped: spin or rumur is not installed");
    return;
  }
  const auto ours = [&](const std::string& flags) {
    const Finished run =
        scratch.run("sandcheck check --json --sessions 2 $LIBRARY/universes/bench.universe " + flags);
    return std::to_string(boost::json::parse(run.out).at("states").as_int64()) + '\n';
  };
  const auto theirs = [&](const std::string& commands) {
    return scratch.run("bash -c '. \"$0\" && " + commands + "' '" + source_file("tests/bench/peers.sh") + "'")
        .out;
  };
  CHECK(theirs("build_spin pan 2 1 -DBFS && ./pan | spin_states") == ours("--no-symmetry"));
  CHECK(theirs("build_rumur verifier 2 1 heuristic && ./verifier | rumur_states") == ours(""));
}

}  // namespace sandcheck::testing
