#pragma once

#include <string>

#include "scenarios/results/findings.hpp"

namespace sandcheck::reports {

/// The verdict, the counts and the worst failures: short enough for a CI job's summary.
std::string summary_markdown(const Findings& findings);

/// The whole record, with the evidence of every row. Empty if the findings have no receipt.
std::string receipt_markdown(const Findings& findings);

}  // namespace sandcheck::reports
