#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/inputs.hpp"
#include "sim/check/check.hpp"

namespace sandcheck::cli {

/// The argument and flags that choose what is searched: a universe file, settings, or the built-in universes.
class UniverseFlags {
 public:
  void declare(Flags& flags);
  [[nodiscard]] Inputs read_inputs() const { return inputs_.read(); }
  /// It adds to the inputs' notes. `profile` stands where neither a flag nor the file names one.
  [[nodiscard]] std::vector<Universe> read(Inputs& inputs,
                                           const std::optional<std::string>& profile = std::nullopt) const;

 private:
  std::optional<std::string> file_;
  InputFlags inputs_;
};

/// The flags that say how to search: `--sessions`, `--no-symmetry`, `--fault`, `--require` and
/// `--max-memory`.
class SearchFlags {
 public:
  void declare(Flags& flags);
  [[nodiscard]] sim::CheckOptions read(unsigned jobs, Progress progress) const;

 private:
  std::optional<std::string> sessions_;
  bool no_symmetry_ = false;
  std::optional<Fault> fault_;
  std::vector<std::string> required_;
  std::optional<std::uint64_t> max_memory_;
};

/// Checks, and adds `notes` to the result. For settings files, it also notes what the product's observed
/// behaviour would break.
CheckResult check_with_notes(const std::vector<Universe>& universes, const sim::CheckOptions& options,
                             const Notes& notes);

}  // namespace sandcheck::cli
