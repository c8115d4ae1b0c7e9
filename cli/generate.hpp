#pragma once

#include <optional>

#include "cli/command.hpp"
#include "sim/generate/suite.hpp"

namespace sandcheck::cli {

/// The flags that say which scenarios to generate: `--cover`, `--seed`, `--count` and `--minimal`.
class CoverFlags {
 public:
  void declare(Flags& flags);
  [[nodiscard]] bool any() const { return cover_ || minimal_; }
  /// Throws BadInput for flags that do not go together.
  [[nodiscard]] sim::GenerateOptions read() const;

 private:
  std::optional<sim::Cover> cover_;
  std::optional<std::uint64_t> seed_;
  std::optional<std::uint64_t> count_;
  bool minimal_ = false;
};

}  // namespace sandcheck::cli
