#pragma once

// What the text, Markdown, HTML and JUnit reports all say, in words.

#include <span>
#include <string>
#include <vector>

#include "sim/qa/findings.hpp"

namespace sandcheck::reports {

/// A line of a summary. One with no label goes on from the line before.
struct Fact {
  std::string label;
  std::string text;
};

struct Headline {
  std::string verdict;  ///< "PASS", "FAIL" or "NO VERDICT"; for a receipt "GO" or "NO-GO"
  std::string detail;   ///< why; for a receipt, its subject comes first
  Label label = Label::pass;
};

Headline headline_of(const sim::Findings& findings);

/// Counts, and never more than a few lines for each part of the findings.
std::vector<Fact> summary_of(const sim::Findings& findings);
/// A suite's coverage, with all that it leaves out.
std::vector<Fact> summary_of(const sim::Suite& suite);
/// The fields that apply.
std::vector<Fact> summary_of(const Evidence& evidence);

std::string sessions_of(const sim::UniverseResult& universe);
std::vector<std::string> titles_with(sim::Change change, const sim::Comparison& comparison,
                                     const RunResult& run);

/// "a, b and 3 more".
std::string some_of(std::span<const std::string> items, std::size_t most);

}  // namespace sandcheck::reports
