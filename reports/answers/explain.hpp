#pragma once

#include <string>

#include "sim/questions/explain.hpp"

namespace sandcheck::reports {

std::string explanation_text(const sim::PolicyTable& table);
std::string explanation_text(const sim::Ruling& ruling);
std::string explanation_json(const sim::PolicyTable& table);
std::string explanation_json(const sim::Ruling& ruling);

}  // namespace sandcheck::reports
