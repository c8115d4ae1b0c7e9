#pragma once

#include <span>
#include <string>
#include <vector>

#include "scenarios/results/results.hpp"

namespace sandcheck {
struct Findings;
}

namespace sandcheck::reports {

struct TestCase {
  std::string suite;  ///< also its `classname`, such as "audit"
  std::string name;
  Label label = Label::pass;  ///< `inconclusive` is an error and `unsupported` a skip
  std::string message;        ///< why it is not a pass, in a line
  std::string details;        ///< follows the message in the body
  double seconds = 0;
};

/// Flat suites in the order of their first cases. A name that repeats gets a number.
std::string junit_xml(std::span<const TestCase> cases);

/// A case for each property and scenario. Some case fails or errs exactly when the exit status is not 0.
std::vector<TestCase> test_cases(const Findings& findings);

}  // namespace sandcheck::reports
