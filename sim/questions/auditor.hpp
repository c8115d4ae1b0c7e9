#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/questions/audit.hpp"
#include "sim/questions/reach.hpp"

namespace sandcheck::sim {

/// Puts an audit's questions to the engine, and keeps the findings.
class Auditor {
 public:
  explicit Auditor(const Configuration& configuration);

  [[nodiscard]] const Configuration& files() const { return *files_; }
  [[nodiscard]] const Settings& user() const { return files_->settings(Side::project); }
  [[nodiscard]] const Settings& managed() const { return files_->settings(Side::managed); }
  [[nodiscard]] const Engine& engine() const { return engine_; }
  [[nodiscard]] Reach& reach() { return reach_; }
  /// The plainest place: the usual one, on the first platform.
  [[nodiscard]] const Workplace& usual_place() const {
    return engine_.homes(engine_.scope().platforms.front()).front();
  }

  /// How an aim is met, and a scenario that shows it.
  struct Shown {
    Attempt attempt;
    Scenario scenario;
  };
  /// None unless the operation is plainly allowed.
  std::optional<Shown> show(const Aim& aim);
  /// An operation in the usual place, for the settings as they are.
  [[nodiscard]] Scenario trying(const std::string& profile, const Operation& operation) const;

  /// The message gains what is particular about the scenario's design and place.
  void report(Weakness weakness, const std::string& message, std::string fix, Scenario witness);
  void report(AuditFinding finding);
  /// Whether so many findings of a kind are in hand that more would tell nothing.
  [[nodiscard]] bool has_plenty_of(Weakness weakness) const;
  std::vector<AuditFinding> take_findings() { return std::move(findings_); }

  /// "set `sandbox.allowBypass` to false in FILE": the managed file if there is one, else the user's.
  [[nodiscard]] std::string setting_to(Switch key, bool on) const;
  /// "add `ENTRY` to `KEY` in FILE".
  [[nodiscard]] std::string adding_to(List list, std::string_view what) const;

 private:
  [[nodiscard]] std::string file_to_mend() const;

  const Configuration* files_;
  Engine engine_;
  Reach reach_;
  std::vector<AuditFinding> findings_;
  std::array<std::size_t, count_of<Weakness>> counts_{};
};

/// The scenario as the witness of a finding.
Witness told(Weakness weakness, Scenario scenario);

// The audit's four parts.

/// Ways for a command to run outside the sandbox.
void audit_escapes(Auditor& auditor);
/// What a sandboxed command can reach.
void audit_reach(Auditor& auditor);
/// Whether the denials hold, and a session can work.
void audit_promises(Auditor& auditor);
/// Keys and entries that do not do what they seem to.
void audit_entries(Auditor& auditor);

}  // namespace sandcheck::sim
