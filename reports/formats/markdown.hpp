#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/text/summary.hpp"

// Pieces of GitHub's Markdown in which users' text stays text.
namespace sandcheck::reports::markdown {

/// One line with no markup, link, mention or emoji left in it. Fit for a table's cell.
std::string text(std::string_view plain);
/// One line as code, fit for a table's cell.
std::string cell_code(std::string_view plain);
/// A fenced block of code.
std::string block(std::string_view lines, std::string_view language = "text");

/// The cells are Markdown already.
using Row = std::vector<std::string>;
std::string table(const Row& head, std::span<const Row> rows);
std::string table(std::span<const Fact> facts);

}  // namespace sandcheck::reports::markdown
