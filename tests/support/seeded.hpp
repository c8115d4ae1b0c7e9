#pragma once

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <cstdlib>
#include <sstream>
#include <string>

#include "tests/support/catch.hpp"

namespace sandcheck::testing {

/// Tries a RapidCheck property on the same cases in every run. Returns the report of a failure, shrunk.
template <class Testable>
std::string falsify(int cases, const Testable& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  // For a longer hunt than a test run has time for.
  const char* const times = std::getenv("SANDCHECK_MORE_CASES");
  parameters.maxSuccess = cases * (times == nullptr ? 1 : std::stoi(times));
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters, silent);
  std::ostringstream report;
  if (!result.is<rc::detail::SuccessResult>()) printResultMessage(result, report);
  return report.str();
}

template <class Testable>
void check_seeded(const Testable& property, int cases = 300) {
  CHECK(falsify(cases, property) == "");
}

}  // namespace sandcheck::testing
