#pragma once

#include <string>
#include <string_view>

#include "scenarios/results/findings.hpp"

namespace sandcheck::sim {

/// What a sheet does not say of a manual run. Any of it may be empty.
struct ManualRun {
  std::string product_version;
  std::string os;
  std::string reviewer;
  std::string bypass_approver;
};

/// Labels each step of a filled-in sheet against the model, and makes the receipt. Throws BadInput.
Findings grade_sheet(std::string_view csv, const std::string& file, const ManualRun& manual = {});

}  // namespace sandcheck::sim
