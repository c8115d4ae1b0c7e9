#pragma once

#include <string>

#include "sim/qa/findings.hpp"

namespace sandcheck::reports {

/// The verdict, the counts and the worst troubles: short enough for a CI job's summary.
std::string summary_markdown(const sim::Findings& findings);

/// The whole record, with the evidence of every row. Empty if the findings have no receipt.
std::string receipt_markdown(const sim::Findings& findings);

}  // namespace sandcheck::reports
