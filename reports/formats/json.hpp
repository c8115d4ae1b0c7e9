#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "scenarios/results/findings.hpp"

namespace sandcheck::reports {

using TextSink = std::function<void(std::string_view)>;

/// Hands over the text piece by piece, so that a huge run is never held twice.
void write_results_json(const Findings& findings, const TextSink& sink);
std::string results_json(const Findings& findings);
std::string suite_json(const Suite& suite);

/// Reads what `results_json` wrote, but for its comparison with a baseline. Throws BadInput.
Findings parse_results(std::string_view text, const std::string& file);
Findings read_results(const std::string& file);

}  // namespace sandcheck::reports
