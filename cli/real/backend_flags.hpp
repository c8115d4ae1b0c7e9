#pragma once

#include <span>

#include "cli/inputs.hpp"
#include "real-backend/backends/choice.hpp"
#include "real-backend/replay/replay.hpp"

namespace sandcheck::cli {

/// The flags that say what scenarios are replayed on.
class BackendFlags {
 public:
  /// `--backend`, `--backend-path`, `--adapter` and `--jobs`.
  void declare(Flags& flags);
  /// Those and `--no-shrink`.
  void declare_for_replay(Flags& flags);

  /// It tells whether it wants a small suite, and which profile it implements. Throws BadInput.
  [[nodiscard]] real::Backend backend() const { return real::choose_backend(choice_); }
  [[nodiscard]] unsigned jobs() const { return jobs_.count(); }

  /// Replays every scenario, judged against the model, and shrinks the mismatches.
  [[nodiscard]] RunResult replay(std::span<const Scenario> scenarios, const Progress& progress) const;

 private:
  real::BackendChoice choice_;
  JobsFlag jobs_;
  bool no_shrink_ = false;
};

/// The model, as replay is handed it.
Oracle model_oracle();

}  // namespace sandcheck::cli
