#include "sim/generate/identify.hpp"

#include <algorithm>
#include <utility>

namespace sandcheck::sim {
namespace {

/// Tries experiments in turn, from the least to the most disturbing, and keeps those that rule out a rival.
class Identifier {
 public:
  Identifier(Stepper& stepper, const View& at, const model::Session& former, const StepFilter& allowed)
      : stepper_(&stepper), allowed_(&allowed), truth_(at), rivals_(rivals_of(at, former)) {}

  /// Steps that the true session refuses are left out, and so are those after the last that tells anything.
  void attempt(const std::vector<Step>& experiment, bool keep_anyway = false) {
    if (!std::ranges::all_of(experiment, *allowed_)) return;
    View truth = truth_;
    std::vector<View> rivals = rivals_;
    std::vector<Letter> pending;
    for (const Step& step : experiment) {
      const Letter letter = stepper_->letter_for(step);
      const model::Reaction then = stepper_->take(truth, letter);
      if (then.outcome == Outcome::refused || (!names_session(step.verb) && then.shared == truth.shared))
        continue;
      truth = view_after(then);
      pending.push_back(letter);
      if (!rule_out(rivals, letter, then.outcome) && !keep_anyway) continue;
      kept_.insert(kept_.end(), pending.begin(), pending.end());
      pending.clear();
      truth_ = truth;
      rivals_ = rivals;
    }
  }

  [[nodiscard]] const View& truth() const { return truth_; }
  [[nodiscard]] std::vector<Letter> steps() && { return std::move(kept_); }

 private:
  bool rule_out(std::vector<View>& rivals, Letter letter, Outcome answer) {
    std::vector<View> left;
    for (const View& rival : rivals) {
      const model::Reaction then = stepper_->take(rival, letter);
      if (then.outcome == answer) left.push_back(view_after(then));
    }
    return std::exchange(rivals, left).size() > left.size();
  }

  Stepper* stepper_;
  const StepFilter* allowed_;
  View truth_;
  std::vector<View> rivals_;
  std::vector<Letter> kept_;
};

}  // namespace

std::optional<Operation> telling_probe(Stepper& stepper, const View& at, std::span<const Operation> probes,
                                       const StepFilter& allowed) {
  if (!is_live(at.session)) return std::nullopt;
  const auto verdict_under = [&](bool saved_policy, const Operation& probe) {
    return stepper.take(as_confined(at, saved_policy), stepper.letter_for(steps::operate({}, probe))).outcome;
  };
  std::optional<Operation> denied;
  for (const Operation& probe : probes) {
    if (!allowed(steps::operate({}, probe))) continue;
    const Outcome outcome = verdict_under(false, probe);
    if (outcome != Outcome::unspecified && outcome != verdict_under(true, probe)) return probe;
    if (!denied && outcome == Outcome::deny) denied = probe;
  }
  return denied;
}

std::vector<Letter> identifying_steps(Stepper& stepper, const View& at, const model::Session& former,
                                      std::span<const Operation> probes, const StepFilter& allowed) {
  using enum Verb;
  const auto own = [](Verb verb) { return steps::in({}, verb); };
  Identifier identifier(stepper, at, former, allowed);
  identifier.attempt({own(status)}, true);
  identifier.attempt({own(prompt)});
  // An operation would now block the session, and so wipe out what is left to see.
  if (blocks_without_sandbox(at.shared, at.session) && has_host(at.shared, HostState::broken) &&
      is_live(at.session))
    identifier.attempt({steps::host(HostState::ok)}, true);
  // A status is only what the agent says, so an effect always backs it.
  if (const auto probe = telling_probe(stepper, at, probes, allowed))
    identifier.attempt({steps::operate({}, *probe)}, true);

  // The policy that it holds shows only while it is confined.
  const std::vector<std::vector<Step>> ways_to_confine{
      {},
      {own(re_enable)},
      {steps::host(HostState::ok), own(retry)},
      {steps::host(HostState::ok), steps::set(Side::managed, Switch::sandbox, true), own(re_enable),
       own(retry)}};
  for (const std::vector<Step>& way : ways_to_confine) {
    for (const Operation& probe : probes) {
      std::vector<Step> experiment = way;
      experiment.insert(experiment.end(), {steps::operate({}, probe), own(prompt)});
      identifier.attempt(experiment);
    }
  }
  // Its own switch shows once nothing compels it, and its choice when a restart meets the other default.
  const Step lift = steps::managed(clear);
  identifier.attempt({own(re_enable), own(status)});
  identifier.attempt({lift, own(status)});
  identifier.attempt({lift, steps::host(HostState::ok), own(retry), own(re_enable), own(status)});
  const bool was_on = is_switched_on(identifier.truth().session);
  for (const bool on : {!was_on, was_on}) {
    const Step other_default = steps::set(Side::project, Switch::sandbox, on);
    identifier.attempt({other_default, own(restart), own(resume), own(status)});
    identifier.attempt(
        {other_default, lift, steps::host(HostState::ok), own(restart), own(resume), own(status)});
  }
  return std::move(identifier).steps();
}

}  // namespace sandcheck::sim
