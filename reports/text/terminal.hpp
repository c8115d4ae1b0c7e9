#pragma once

#include <span>
#include <string>

#include "reports/text/summary.hpp"

namespace sandcheck::reports {

/// What went wrong, then the summary and the verdict. A receipt has its verdict first.
std::string terminal_text(const Findings& findings);

/// Labels in a column, with their texts wrapped beside them.
std::string facts_text(std::span<const Fact> facts, std::size_t indent = 0);

}  // namespace sandcheck::reports
