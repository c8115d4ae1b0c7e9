#pragma once

#include <string>
#include <vector>

#include "model/vocabulary/property_names.hpp"
#include "scenarios/language/scenario.hpp"

namespace sandcheck {

/// Something true or false of one session in one state.
struct Condition {
  enum class Kind : std::uint8_t {
    negation,     ///< one operand
    conjunction,  ///< any number of operands
    disjunction,  ///< any number of operands
    implication,  ///< two operands
    status_is,
    prompt_is_open,
    stale,
    can,
    switch_is,
    host_is
  };

  Kind kind = Kind::stale;
  std::vector<Condition> operands;
  Outcome status = Outcome::sandboxed;
  Operation operation;
  Side side = Side::project;
  Switch key = Switch::sandbox;
  bool on = false;
  HostState host = HostState::ok;

  bool operator==(const Condition&) const = default;
};

SANDCHECK_WORDS(Quantifier, always, never, sometimes, after)

/// A property of the user's own.
struct Claim {
  Quantifier quantifier = Quantifier::always;
  std::string name;
  Condition condition;
  Step step;  ///< what an `after` claim follows; it names no session
  Location location;
};

SANDCHECK_WORDS(Kept, secret, intact, blocked, within, working)

/// A `keep` line: what settings must achieve.
struct Requirement {
  Kept kept = Kept::secret;
  std::vector<std::string> subjects;  ///< the path, or the entries of a host list
  Operation operation;                ///< that must keep working
  bool unless_approved = false;
  std::string name;  ///< the line as written
};

/// The bounds of a search.
struct Universe {
  std::string name;
  Scenario setup;  ///< the header, and the steps that give the initial state
  unsigned sessions = 2;
  std::vector<Step> varied;          ///< project, managed and host steps
  std::vector<Launch> launches;      ///< ways to start besides the plain one
  std::vector<Step> optional_steps;  ///< of a session, which they do not name
  std::vector<Operation> probes;
  std::vector<Property> required;
  std::vector<Claim> claims;
  std::vector<Requirement> requirements;
  std::string left_out;  ///< what was too large to vary; the universe can then prove nothing
};

}  // namespace sandcheck
