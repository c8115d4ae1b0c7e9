#pragma once

// What the text, Markdown, HTML and JUnit reports all say, in words.

#include <span>
#include <string>
#include <vector>

#include "scenarios/results/findings.hpp"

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

Headline headline_of(const Findings& findings);

/// Counts, and never more than a few lines for each part of the findings.
std::vector<Fact> summary_of(const Findings& findings);
/// A suite's coverage, with all that it leaves out.
std::vector<Fact> summary_of(const Suite& suite);
/// What a suite leaves out, up to `most` items of each kind.
std::vector<Fact> gaps_of(const std::vector<Coverage>& coverages, std::size_t most);
/// The fields that apply.
std::vector<Fact> summary_of(const Evidence& evidence);

std::string sessions_of(const UniverseResult& universe);
std::vector<std::string> titles_with(Change change, const Comparison& comparison, const RunResult& run);

template <class Item>
std::span<const Item> first_of(const std::vector<Item>& items, std::size_t most) {
  return std::span(items).first(items.size() < most ? items.size() : most);
}

/// "a, b and 3 more".
std::string some_of(std::span<const std::string> items, std::size_t most);

}  // namespace sandcheck::reports
