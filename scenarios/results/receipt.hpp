#pragma once

#include <string>
#include <vector>

#include "scenarios/results/results.hpp"

namespace sandcheck {

/// One setting of the policy under test.
struct PolicyLine {
  std::string setting;    ///< such as "denied" or "outbound"
  std::string requested;  ///< what the user's settings ask for
  std::string effective;  ///< what is left after the managed merge
};

/// The rows of an acceptance run that come from settings files.
struct RestrictionRows {
  std::vector<Scenario> rows;
  std::vector<std::string> not_in_force;  ///< restrictions that the files ask for, to no effect
};

/// An offer to run outside the sandbox, which the run turned down.
struct DeclinedBypass {
  std::string row;
  std::string step;
};

/// What an acceptance record holds besides its rows. The rows are the scenarios of a run, named by their
/// titles; the run's subject gives the versions of the backend and the OS.
struct Receipt {
  std::string scope;  ///< what a go says and what it does not, in a sentence
  std::string time;   ///< ISO 8601, UTC
  std::string reviewer;
  std::string bypass_approver;  ///< who may approve a bypass
  std::vector<PolicyLine> policy;
  std::vector<DeclinedBypass> declined;
  std::vector<std::string> limits;
  std::vector<std::string> broken_promises;  ///< of the settings files, each with how it breaks
  std::vector<std::string> required_rows;    ///< titles of the rows for which `unsupported` is a no-go
  std::vector<std::string> rows_not_run;     ///< titles of those after a blocked operation succeeded
  std::vector<Scenario> scenarios;           ///< of the rows that ran, for their coverage; not stored
};

/// Why the decision is no-go. It is go only if there is no reason.
std::vector<std::string> reasons_against(const Receipt& receipt, const RunResult& rows);

/// The time now, as evidence and receipts state it.
std::string utc_now();

}  // namespace sandcheck
