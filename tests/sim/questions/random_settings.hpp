#pragma once

#include <random>

#include "model/session/simulator.hpp"
#include "scenarios/language/scenario.hpp"

namespace sandcheck::testing {

/// Draws files, users, places and operations from a few names that nest and clash. It knows nothing of the
/// engine.
class Dice {
 public:
  /// Seeded by RapidCheck, which is too slow to draw each of a brute force's many choices.
  Dice();

  bool one_in(unsigned sides) { return engine_() % sides == 0; }
  template <class Items>
  auto one_of(const Items& items) {
    return items[engine_() % items.size()];
  }

  std::string entry(List list);
  /// Entries and switches of any kind.
  Settings settings(Side side, unsigned most_entries);
  /// It leaves no way out of the sandbox, so that its entries decide.
  Settings strict_managed();
  /// A user who prefers the texts of these managed files.
  Settings user_under(std::span<const Settings> managed);
  /// The same settings, with one entry, list or switch changed.
  Settings changed(Settings settings, Side side);

  /// A profile, a platform, a home, and a workspace that is not above it.
  Header design();
  /// A path of an entry, or one at or below `folder`.
  std::string path(const std::string& folder = {});
  std::string host();
  Caller caller();
  Operation operation();

 private:
  std::mt19937 engine_;
};

/// Whether the working directory lies in a folder that the settings deny.
bool works_in_denial(const Places& places, const Settings& settings);

/// A server that may be down is `unspecified` by no rule of the policy, and so counts as `unavailable`.
Outcome outcome_of(const model::Reply& reply);
/// The answer to the scenario's last step.
Outcome last_answer(const Scenario& scenario);

}  // namespace sandcheck::testing
