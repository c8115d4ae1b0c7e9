#pragma once

#include <string>

#include "scenarios/results/findings.hpp"

namespace sandcheck::reports {

/// One self-contained page. It fetches nothing, and only its filter needs JavaScript.
std::string html_page(const Findings& findings);

}  // namespace sandcheck::reports
