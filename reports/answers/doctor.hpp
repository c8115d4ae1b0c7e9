#pragma once

#include <span>
#include <string>
#include <vector>

#include "reports/formats/junit.hpp"
#include "scenarios/results/capability.hpp"

namespace sandcheck::reports {

std::string doctor_text(std::span<const Capability> capabilities, Exit status);
std::string doctor_json(std::span<const Capability> capabilities, Exit status);
std::vector<TestCase> doctor_cases(std::span<const Capability> capabilities);

}  // namespace sandcheck::reports
