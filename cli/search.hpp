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
  /// A suite probes every entry of the settings files, where a search needs only one of each kind.
  void add_for_suite(std::vector<Universe>& universes, const Inputs& inputs) const;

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

/// Checks the universes and the settings files, and adds the inputs' notes to the result.
CheckResult check_with_notes(const std::vector<Universe>& universes, const sim::CheckOptions& options,
                             const Inputs& inputs);

}  // namespace sandcheck::cli
