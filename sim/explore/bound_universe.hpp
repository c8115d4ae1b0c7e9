#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/properties/properties.hpp"
#include "model/session/simulator.hpp"
#include "scenarios/language/universe.hpp"

namespace sandcheck::sim {

/// The steps of a session, ready for the model, and each as the language has it.
class Repertoire {
 public:
  Repertoire(model::Catalog& catalog, const Universe& universe);

  [[nodiscard]] const std::vector<model::Command>& commands() const { return commands_; }
  [[nodiscard]] std::span<const model::Request> probes() const { return requests_; }

  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

 private:
  std::vector<model::Request> requests_;
  std::vector<model::Command> commands_;
  std::vector<Step> steps_;
};

/// A universe after its set-up: the initial state, and all that may happen from there.
class BoundUniverse {
 public:
  /// Throws BadInput if a set-up step is refused, or does not answer as stated.
  explicit BoundUniverse(const Universe& universe, std::optional<Fault> fault = std::nullopt);

  [[nodiscard]] const Universe& universe() const { return *universe_; }
  [[nodiscard]] const model::World& initial() const { return simulator_.world(); }
  [[nodiscard]] model::Model& model() const { return simulator_.model(); }
  [[nodiscard]] const Repertoire& repertoire() const { return repertoire_; }

  /// Each `vary` line gives two variations: doing it, and undoing it.
  [[nodiscard]] std::size_t variations() const { return 2 * universe_->varied.size(); }
  /// One step, unless it takes several to restore a whole list or file.
  [[nodiscard]] std::vector<Step> steps_of(std::size_t variation, const model::Shared& shared) const;

  /// The steps of a session, each varied step, and the steps that undo it when it alone was done.
  [[nodiscard]] std::vector<Step> alphabet() const;

  /// A lower bound on the states of one session, known before any search.
  [[nodiscard]] double least_views() const;

  /// Names for `count` sessions: those of the set-up, then A, B and so on.
  [[nodiscard]] std::vector<std::string> session_names(std::size_t count) const;

 private:
  const Universe* universe_;
  model::Simulator simulator_;
  Repertoire repertoire_;
};

}  // namespace sandcheck::sim
