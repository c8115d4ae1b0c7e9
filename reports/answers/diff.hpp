#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reports/formats/junit.hpp"
#include "sim/questions/diff.hpp"

namespace sandcheck::reports {

std::string diff_text(const sim::DiffResult& result);
std::string diff_json(const sim::DiffResult& result);
/// With `only`, a difference in another direction passes.
std::vector<TestCase> diff_cases(const sim::DiffResult& result, std::optional<sim::Direction> only);

}  // namespace sandcheck::reports
