#pragma once

#include <rapidcheck.h>

#include <sstream>

#include "tests/support/catch.hpp"

namespace sandcheck::testing {

/// Checks a RapidCheck property on the same cases in every run, and shows the shrunk case if it fails.
template <class Testable>
void check_seeded(const Testable& property, int cases = 300) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream message;
  printResultMessage(result, message);
  INFO(message.str());
  CHECK(result.is<rc::detail::SuccessResult>());
}

}  // namespace sandcheck::testing
