#pragma once

#include <string_view>
#include <vector>

#include "reports/files/files.hpp"
#include "scenarios/results/findings.hpp"

namespace sandcheck::reports {

inline constexpr std::string_view junit_name = "junit.xml";
/// The files that `report_files` gives for findings of every kind.
inline constexpr auto report_names = word_list("results.json", "summary.md", "junit.xml", "index.html");

/// What `--out` holds. A receipt adds receipt.md and receipt.json.
std::vector<OutputFile> report_files(const Findings& findings);

}  // namespace sandcheck::reports
