#include "sim/explore/stepper.hpp"

#include <algorithm>
#include <utility>

namespace sandcheck::sim {

Stepper::Stepper(model::Model& model, const std::vector<Step>& alphabet) : model_(&model) {
  for (const Step& step : alphabet) letter_for(step);
}

Letter Stepper::letter_for(Step step) {
  step.session.clear();
  std::vector<Letter>& alike = letters_by_target_[step.operation.target];
  const auto known = std::ranges::find_if(alike, [&](Letter letter) { return alphabet_[letter] == step; });
  if (known != alike.end()) return *known;
  const Letter letter = alike.emplace_back(alphabet_.size());
  commands_.push_back(model::command_for(step, model_->catalog()));
  alphabet_.push_back(std::move(step));
  return letter;
}

model::Reaction Stepper::take(const View& from, Letter letter) {
  const Step& step = alphabet_[letter];
  if (step.verb == Verb::show_default) return {from.shared, from.session, default_of(from.shared)};
  if (names_session(step.verb)) return model_->act(from.shared, from.session, commands_[letter]);
  const auto [change, is_new] = changes_.try_emplace({from.shared, letter});
  if (is_new) change->second = model_->change(from.shared, step);
  model::Reaction heard = model_->hear(change->second.shared, from.session, change->second.notice);
  heard.outcome = Outcome::ok;
  return heard;
}

}  // namespace sandcheck::sim
