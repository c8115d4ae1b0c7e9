#pragma once

#include <boost/json/parse.hpp>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"
#include "tests/support/samples.hpp"

namespace sandcheck::testing {

/// What `sandcheck ARGUMENTS --json` prints. The shipped settings files are in `$S`.
inline boost::json::value json_answer(const Scratch& scratch, const std::string& arguments) {
  const Finished finished = scratch.run("S=$LIBRARY/settings; sandcheck " + arguments + " --json");
  INFO(finished.err);
  REQUIRE(finished.status <= 1);
  return boost::json::parse(finished.out);
}

/// A settings file with these members under `sandbox`, `filesystem` and `network`.
inline std::string settings_with(const std::string& switches, const std::string& filesystem = {},
                                 const std::string& network = {}) {
  return R"({"sandbox": {"userPolicy": {"filesystem": {)" + filesystem + R"(}, "network": {)" + network +
         "}}, " + switches + "}}";
}

}  // namespace sandcheck::testing
