#pragma once

#include <string>
#include <vector>

#include "real-backend/replay/backend.hpp"
#include "scenarios/results/receipt.hpp"

namespace sandcheck::real {

struct AcceptanceRequest {
  Overrides overrides;                ///< the profile and options, and the user's files
  std::vector<std::string> required;  ///< rows that must not be `unsupported`, each by a part of its title
  std::string reviewer;
  std::string bypass_approver;
  Progress progress;
  RestrictionRows restrictions;  ///< of those files
  unsigned jobs = 1;
};

struct Acceptance {
  RunResult rows;
  Receipt receipt;
};

/// Runs the workstation acceptance protocol. Throws BadInput, before it runs anything, if a required row does
/// not exist.
Acceptance accept(const AcceptanceRequest& request, const Backend& backend, const Oracle& oracle);

}  // namespace sandcheck::real
