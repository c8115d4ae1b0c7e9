#pragma once

#include "scenarios/results/results.hpp"

namespace sandcheck {

struct StoryStep {
  std::string text;  ///< the step, without its outcome
  std::string session;
  std::string outcome;
  std::vector<std::string> changes;  ///< such as "A: running -> prompting"
  bool is_setup = false;
};

/// A scenario that shows something, and the same told step by step.
struct Witness {
  std::string scenario;  ///< text that `sim` runs
  std::vector<StoryStep> story;
  std::string moral;  ///< what it shows, in a sentence
};

SANDCHECK_WORDS(Standing, holds, violated, not_promised, not_exercised, unknown, broken_promise)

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
  std::string scope;   ///< whom the requirements on settings were judged for; empty if there are none
  std::uint64_t states = 0;
  bool complete = true;
  std::vector<PropertyResult> properties;
  std::vector<UniverseResult> universes;
  std::vector<Assumption> assumptions;
  std::vector<std::string> notes;
  double seconds = 0;
};

Exit exit_of(const CheckResult& result);

}  // namespace sandcheck
