#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/policy/partition.hpp"
#include "model/policy/policy.hpp"
#include "sim/questions/audit.hpp"
#include "sim/questions/scope.hpp"

namespace sandcheck::sim {

/// One design and place under which the files are judged.
struct Circumstance {
  Header header;
  model::Site site;
  model::Policy policy;
  std::string qualifier;  ///< how it differs from the first, such as " (cli profile)"

  [[nodiscard]] bool allows(const Operation& operation) const;
};

/// Whether some session can ever be found in a certain plight.
struct Question {
  Weakness weakness = Weakness::sandbox_off;
  std::string condition;          ///< in the language of universes
  std::vector<Operation> probes;  ///< all that the condition speaks of
  std::vector<Step> setup;
  bool right_after_start = false;
};

/// "status is sandboxed and can …" for each operation.
Question while_sandboxed(Weakness weakness, std::vector<Operation> operations, std::vector<Step> setup = {});

/// "status is sandboxed and not can …".
Question stopped_by_sandbox(Weakness weakness, const Operation& operation);

/// A host that an entry of a host list matches.
std::string some_host_in(const model::Host& entry);

/// Puts an audit's questions to the checker, and keeps the findings.
class Auditor {
 public:
  explicit Auditor(const Configuration& configuration);

  [[nodiscard]] const Configuration& files() const { return *files_; }
  [[nodiscard]] const Settings& user() const { return files_->settings(Side::project); }
  [[nodiscard]] const Settings& managed() const { return files_->settings(Side::managed); }
  [[nodiscard]] bool against_any_user() const { return is_for_any_user({&files_->overrides.preload, 1}); }
  /// The plainest first, so that a witness is about Linux and the documented design where it can be.
  [[nodiscard]] const std::vector<Circumstance>& circumstances() const { return circumstances_; }

  /// The shortest scenario that answers yes. It holds only the entries that bear on the question.
  [[nodiscard]] std::optional<Witness> ask(const Circumstance& circumstance, const Question& question) const;

  /// Records a finding if the question has a witness, and says whether it had.
  bool report_if(const Circumstance& circumstance, const Question& question, const std::string& message,
                 std::string fix);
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
  std::vector<Circumstance> circumstances_;
  std::vector<AuditFinding> findings_;
  std::array<std::size_t, count_of<Weakness>> counts_{};
};

// The audit's three parts.

/// Ways for a command to run outside the sandbox.
void audit_escapes(Auditor& auditor);
/// What a sandboxed command can reach.
void audit_reach(Auditor& auditor);
/// Keys and entries that do not do what they seem to.
void audit_entries(Auditor& auditor);

}  // namespace sandcheck::sim
