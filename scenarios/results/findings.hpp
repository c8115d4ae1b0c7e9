#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenarios/results/baseline.hpp"
#include "scenarios/results/check_result.hpp"
#include "scenarios/results/receipt.hpp"
#include "scenarios/results/shard.hpp"
#include "scenarios/results/suite.hpp"

namespace sandcheck {

/// What reports say of a generated suite.
struct SuiteFacts {
  std::size_t generated = 0;
  std::vector<Coverage> coverage;
  std::optional<std::uint64_t> seed;
};

SuiteFacts facts_of(const Suite& suite);

/// Everything that one command found. Every report is made from this, and `report` reads it back.
struct Findings {
  std::string tool_version;
  std::optional<CheckResult> check;
  std::optional<SuiteFacts> suite;
  std::optional<FaultScore> faults;
  std::vector<std::size_t> row_uses;  ///< how often the scenarios take each row of the transition table
  std::optional<RunResult> run;
  std::optional<Receipt> receipt;        ///< its rows are `run`
  std::optional<Shard> shard;            ///< that `run` is
  std::optional<Comparison> comparison;  ///< of `run` with a baseline
  bool allow_unsupported = false;

  /// How the scenario with this index stands against the baseline.
  [[nodiscard]] Change change(std::size_t index) const {
    return comparison ? comparison->changes[index] : Change::none;
  }
};

/// The backend's name for a run that a person did.
inline constexpr std::string_view manual_backend = "manual";

struct Conclusion {
  Exit exit = Exit::held;
  std::vector<std::string> reasons;  ///< why not all held; for a receipt, why it is no-go

  [[nodiscard]] bool is_go() const { return reasons.empty(); }
};

Conclusion conclude(const Findings& findings);

/// What a property's standing counts as, beside the labels of scenarios.
Label label_of(const PropertyResult& property);

}  // namespace sandcheck
