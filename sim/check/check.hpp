#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scenarios/results.hpp"
#include "scenarios/universe.hpp"
#include "sim/story.hpp"

namespace sandcheck::sim {

struct CheckOptions {
  std::optional<unsigned> sessions;  ///< in place of each universe's own number
  bool any_sessions = false;
  bool symmetry = true;
  bool only_claims = false;  ///< leave out the built-in properties
  std::optional<Fault> fault;
  std::vector<Property> required;
  unsigned jobs = 1;
  std::uint64_t max_memory = std::uint64_t{4} << 30U;  ///< bytes
  Progress progress;
};

enum class Standing : std::uint8_t { holds, violated, not_promised, not_exercised, unknown };
constexpr auto words_of(Standing /*tag*/) {
  return word_list("holds", "violated", "not-promised", "not-exercised", "unknown");
}

struct PropertyResult {
  std::string name;
  std::string claim;  ///< in a sentence
  Standing standing = Standing::not_exercised;
  bool required = false;           ///< the user's own, or named by `require`
  std::optional<Witness> witness;  ///< a shortest counterexample, or the example of a `sometimes`
};

struct UniverseResult {
  std::string name;
  unsigned sessions = 0;  ///< 0 stands for any number
  std::uint64_t states = 0;
  bool complete = true;
  std::vector<std::string> varied;
  std::vector<std::string> probes;
};

/// An option whose value the documentation does not give.
struct Assumption {
  std::string option;
  std::string value;
  std::string other_value;
  std::string question;
  std::vector<std::string> dependents;  ///< each property whose result the other value changes, and to what
  std::optional<Witness> test;          ///< a shortest scenario that the two values answer differently
};

struct CheckResult {
  std::string design;  ///< such as "app profile on linux, grant-in-deny denied (documented)"
  std::uint64_t states = 0;
  bool complete = true;
  std::vector<PropertyResult> properties;
  std::vector<UniverseResult> universes;
  std::vector<Assumption> assumptions;
  std::vector<std::string> notes;
  double seconds = 0;
};

/// Searches each universe and merges the results, keeping each property's shortest witness.
CheckResult check(std::span<const Universe> universes, const CheckOptions& options = {});

Exit exit_of(const CheckResult& result);

}  // namespace sandcheck::sim
