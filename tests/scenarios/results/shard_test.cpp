#include <fmt/format.h>

#include "tests/support/samples.hpp"

namespace sandcheck::testing {
namespace {

void run_shards(const Scratch& scratch, int count) {
  const std::string loop =
      "for i in $(seq {0}); do sandcheck sim $LIBRARY/scenarios --shard $i/{0} --json > $i.json; done";
  REQUIRE(scratch.run(fmt::format(fmt::runtime(loop), count)).err.empty());
}

}  // namespace

TEST_CASE("the shards of a suite add up to exactly the whole") {
  const Scratch scratch;
  run_shards(scratch, GENERATE(1, 3, 40));
  const Finished merged = scratch.run("sandcheck report --json $(ls -r *.json)");
  CHECK(merged.status == 0);
  CHECK(merged.out == scratch.run("sandcheck sim $LIBRARY/scenarios --json").out);
}

TEST_CASE("shards differ in size by one at most") {
  std::vector<std::size_t> sizes;
  for (std::size_t index = 1; index <= 4; ++index) {
    Shard shard{index, 4};
    sizes.push_back(deal(std::vector<Scenario>(10), shard).size());
  }
  CHECK(sizes == std::vector<std::size_t>{3, 3, 2, 2});
}

TEST_CASE("report refuses shards that are not one whole suite") {
  const Scratch scratch;
  run_shards(scratch, 3);
  const auto [command, message] = GENERATE(table<std::string, std::string>({
      {"sandcheck report 1.json 3.json", "missing 1 shard: 2/3"},
      {"sandcheck report 2.json", "missing 2 shards: 1/3, 3/3"},
      {"sandcheck report 1.json 2.json 3.json 2.json", "2/3 is also in 2.json"},
      {"sandcheck sim $LIBRARY/scenarios --profile cli --shard 2/3 --json > 2.json; sandcheck report ?.json",
       "missing"},
      {"sed -i 's/\"suite_size\":/&9/' ?.json; sandcheck report ?.json", "but their suite has"},
      {"sandcheck report", "needs at least one file"},
  }));
  const Finished report = scratch.run(command);
  CHECK(report.status == 2);
  CHECK_THAT(report.err, mentions(message));
}

TEST_CASE("a failure in any result fails the report") {
  const Scratch scratch;
  scratch.write("bad.scenario", "start A\nA status => sandboxed\n");
  const Finished report = scratch.run(
      "sandcheck sim $LIBRARY/scenarios --json > a.json; sandcheck sim bad.scenario --json > b.json;"
      "sandcheck check $LIBRARY/universes/carve-out.universe --option managed-readonly=ignored --json > "
      "c.json;"
      "sandcheck report a.json b.json c.json --json");
  CHECK(report.status == 1);
  CHECK(text_at(json_of(report.out), "/replay/totals/fail") == "1");
  CHECK(text_at(json_of(report.out), "/check/complete") == "true");
}

TEST_CASE("a shard is I/N, from 1") {
  CHECK(parse_shard("2/10").count == 10);
  CHECK_THROWS_AS(
      parse_shard(GENERATE("0/2", "3/2", "1/0", "1", "/", "1/2/3", "-1/2", "a/b", "1/99999999999999999999")),
      BadInput);
}

}  // namespace sandcheck::testing
