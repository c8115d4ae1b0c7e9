#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "model/session/simulator.hpp"
#include "model/session/view.hpp"

namespace sandcheck::sim {

using model::View;

/// A step's position in a Stepper's alphabet.
using Letter = std::size_t;

/// Takes steps from any view, for searches that try the same few steps very often. A step of a session
/// is taken by the view's own, whatever session it names; `history` is not supported.
class Stepper {
 public:
  explicit Stepper(model::Model& model, const std::vector<Step>& alphabet = {});

  /// Adds the step to the alphabet, if it is new.
  Letter letter_for(Step step);
  [[nodiscard]] std::size_t letters() const { return alphabet_.size(); }
  [[nodiscard]] const Step& step(Letter letter) const { return alphabet_[letter]; }
  [[nodiscard]] Step step(Letter letter, const std::string& session) const {
    return steps::by(session, alphabet_[letter]);
  }
  [[nodiscard]] model::Model& model() const { return *model_; }

  model::Reaction take(const View& from, Letter letter);

 private:
  model::Model* model_;
  std::deque<Step> alphabet_;
  /// Probes may number thousands.
  boost::unordered_flat_map<std::string, std::vector<Letter>> letters_by_target_;
  std::vector<model::Command> commands_;
  boost::unordered_flat_map<std::pair<model::Shared, Letter>, model::Reaction> changes_;
};

}  // namespace sandcheck::sim
