#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/check/bits.hpp"
#include "sim/check/check.hpp"
#include "sim/check/goals.hpp"

namespace sandcheck::sim {

/// The steps after set-up that meet a goal, and the session that meets it.
struct NamedTrace {
  std::vector<Step> steps;
  std::string session;
};

/// What the search of one universe settled about each goal.
struct SearchResult {
  std::uint64_t states = 0;
  std::vector<Word> reached;
  std::vector<Word> in_doubt;         ///< neither reached nor ruled out
  std::map<Goal, NamedTrace> traces;  ///< a shortest one for each breach or example reached
  std::string shortfall;              ///< why the search is not complete, if it is not
  std::vector<bool> settled_claims;   ///< by what the universe never varies
};

SearchResult search_universe(const Universe& universe, const CheckOptions& options);

}  // namespace sandcheck::sim
