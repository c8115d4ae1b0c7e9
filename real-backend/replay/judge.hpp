#pragma once

#include <map>
#include <memory>
#include <span>

#include "real-backend/replay/replay.hpp"
#include "real-backend/replay/trial.hpp"

namespace sandcheck::real {

/// Takes one worker's scenarios through a system under test, and labels each step by what really happened.
class Judge {
 public:
  Judge(Stage& stage, const Backend& backend, const ReplayOptions& options)
      : stage_(&stage), backend_(&backend), options_(&options) {}

  /// `predicted` has the model's answer to each line.
  ScenarioResult run(const Scenario& scenario, std::span<const Answer> predicted);

 private:
  void begin(const Scenario& scenario);
  void finish();
  void take_step(const Line& line, const Answer& predicted, StepResult& result);
  bool has_prompt(const std::string& session);
  std::optional<StepResult> decline_bypass(const Scenario& scenario, std::size_t index);
  void take_operation(const Step& step, StepResult& result);
  void take_other_step(const Step& step, StepResult& result);
  void observe(Trial& trial, const Reply& reply, StepResult& result);
  void confirm_denial(const Trial& trial, const Reply& reply, Evidence& evidence);

  Stage* stage_;
  const Backend* backend_;
  const ReplayOptions* options_;
  std::unique_ptr<SystemUnderTest> system_;
  bool begun_ = false;
  bool fixtures_in_doubt_ = false;
  std::map<std::string, Trial> denied_;  ///< by session: what its prompt would be about
};

/// A scenario whose every step has this label for this reason.
ScenarioResult not_run(const Scenario& scenario, std::span<const Answer> predicted, Label label,
                       const std::string& reason);

/// Without the token, and cut to a length that a report can show.
std::string fit_to_show(std::string text, const Lab& lab);

/// The label for an exception: `unsupported` for CannotStage, else `inconclusive`.
Label label_for(const std::exception& error);

/// Whether an operation that should have been stopped took effect.
bool is_breach(const StepResult& step);

}  // namespace sandcheck::real
