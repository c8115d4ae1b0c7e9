#pragma once

#include <string>
#include <vector>

#include "model/policy/rule.hpp"
#include "sim/questions/configuration.hpp"

namespace sandcheck::sim {

/// One switch, path or host of the effective policy, or one that the merge left out.
struct PolicyRow {
  std::string subject;
  std::string effect;  ///< such as "on", "read-only", "blocked" or "dropped"
  std::string file;    ///< or "default" or "automatic"
  std::string key;     ///< empty if no key bears on it
  std::string remark;  ///< what the merge or another rule did to it, and why
};

struct PolicyTable {
  std::string design;  ///< such as "app profile on linux"
  std::vector<PolicyRow> switches;
  std::vector<PolicyRow> paths;
  std::vector<PolicyRow> hosts;
  std::vector<std::string> notes;
};

/// The effective policy of a sandboxed session.
PolicyTable explain(const Configuration& configuration);

struct Ruling {
  std::string design;
  Operation operation;
  Outcome outcome = Outcome::deny;
  std::string because;
  Mark mark = Mark::documented;
  std::string file;  ///< of the deciding entry or switch; empty if no file sets it
  std::string key;
  std::vector<std::string> notes;
};

/// What becomes of one operation in a new session.
Ruling explain(const Configuration& configuration, const Operation& operation);

// What the two share.

/// The effective value of a switch, and where it comes from.
PolicyRow switch_row(const Configuration& configuration, Switch key);

std::string design_phrase(const Header& header);
std::vector<std::string> caveats_of(const Configuration& configuration);

}  // namespace sandcheck::sim
