#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/explore/bound_universe.hpp"
#include "sim/explore/stepper.hpp"

namespace sandcheck::sim {

/// Which steps a suite may use.
using StepFilter = std::function<bool(const Step&)>;

/// What it takes to write scenarios in one universe.
class Script {
 public:
  Script(const Universe& universe, StepFilter allowed, bool prompt_blocks_managed = false);

  [[nodiscard]] const Universe& universe() const { return bound_.universe(); }
  [[nodiscard]] const model::Recall& recall() const { return bound_.model().recall(); }
  [[nodiscard]] bool allows(const Step& step) const { return allowed_(step); }
  /// The same, while this session exists.
  [[nodiscard]] bool allows(const Step& step, const model::Session& session) const;
  [[nodiscard]] bool allows(const Scenario& scenario) const;
  /// The session under test; the set-up has not started it.
  [[nodiscard]] const std::string& actor() const { return actor_; }
  /// Empty if the universe has room for only one session.
  [[nodiscard]] const std::string& watcher() const { return watcher_; }
  [[nodiscard]] View start() const { return {bound_.initial().shared, {}}; }

  /// The universe's steps, or those of them that the suite may use.
  [[nodiscard]] std::vector<Step> alphabet(bool only_allowed) const;
  [[nodiscard]] Stepper stepper(bool only_allowed) const {
    return Stepper(bound_.model(), alphabet(only_allowed));
  }

  /// The set-up, then `steps`.
  [[nodiscard]] Scenario scenario(std::string title, const std::vector<Step>& steps) const;

  /// A scenario that takes `lead_up` and then `tested`, with a second session watching, and ends with the
  /// observations and probes that tell the actor's state from any other.
  [[nodiscard]] Scenario test(std::string title, const std::vector<Step>& lead_up,
                              const std::vector<Step>& tested);

 private:
  [[nodiscard]] View after(View from, const std::vector<Step>& steps);
  [[nodiscard]] std::vector<Step> watcher_start(const Step& tested);
  [[nodiscard]] std::vector<Step> watcher_check(const View& watcher);

  BoundUniverse bound_;
  StepFilter allowed_;
  bool prompt_blocks_managed_;
  Stepper stepper_;
  std::string actor_;
  std::string watcher_;
};

}  // namespace sandcheck::sim
