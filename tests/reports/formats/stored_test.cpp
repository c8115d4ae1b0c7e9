#include <boost/json/parse.hpp>

#include "tests/support/samples.hpp"

// The files in stored/N were written by the release that had format N. They are never made again.
namespace sandcheck::testing {
namespace {

const std::string among_stored_files = "cd '" + source_file("tests/reports/stored/1") + "' && ";

/// A later version may add keys.
bool holds_all_of(const boost::json::value& now, const boost::json::value& stored) {
  if (stored.is_array()) return std::ranges::equal(now.as_array(), stored.get_array(), holds_all_of);
  if (!stored.is_object()) return now == stored;
  return std::ranges::all_of(stored.get_object(), [&](const auto& member) {
    return holds_all_of(now.at(member.key()), member.value());
  });
}

}  // namespace

TEST_CASE("results and receipts of format 1 open whole") {
  const std::string file = GENERATE("check.json", "replay.json", "receipt.json");
  const Scratch scratch;
  const auto stored = boost::json::parse(scratch.run(among_stored_files + "cat " + file).out);
  const Finished reported = scratch.run(among_stored_files + "sandcheck report --json " + file);
  CHECK(stored.at("exit") == reported.status);
  CHECK(holds_all_of(boost::json::parse(reported.out), stored));
}

TEST_CASE("a baseline and a sheet of format 1 still serve") {
  const Scratch scratch;
  CHECK(scratch.run(among_stored_files + "sandcheck sim suite.scenario").status == 1);
  CHECK(scratch.run(among_stored_files + "sandcheck sim suite.scenario --baseline replay.json").status == 0);
  CHECK(scratch.run(among_stored_files + "sandcheck judge sheet.csv").status == 0);
}

// A scenario that goes away fails every baseline that has it, so a change here needs a step in the changelog.
TEST_CASE("the built-in suite keeps its ids") {
  const Scratch scratch;
  const std::string ids = " | grep '^# id' | LC_ALL=C sort | cksum";
  CHECK(scratch.run("sandcheck generate" + ids).out == "448813237 47970\n");
  CHECK(scratch.run("sandcheck generate --profile cli-documented" + ids).out == "1411814230 45792\n");
}

TEST_CASE("merged checks keep their assumptions") {
  const Scratch scratch;
  const auto count_in = [&](const std::string& files) {
    const Finished merged = scratch.run(among_stored_files + "sandcheck report --json " + files);
    return boost::json::parse(merged.out).at("assumptions").as_array().size();
  };
  CHECK(count_in("check.json check.json") == 2 * count_in("check.json"));
}

}  // namespace sandcheck::testing
