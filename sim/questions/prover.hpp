#pragma once

#include <map>

#include "scenarios/results/check_result.hpp"
#include "sim/questions/escapes.hpp"
#include "sim/questions/reach.hpp"

namespace sandcheck::sim {

/// The paths and hosts that the requirements name, as an engine takes them.
Settings question_of(std::span<const Requirement> requirements);

/// Proves or refutes requirements. One holds if and only if no session in scope runs an operation outside the
/// sandbox, and no policy in scope lets through one that the requirement forbids.
class Prover {
 public:
  /// The engine must have been given the requirements' question.
  explicit Prover(const Engine& engine);

  /// `is_promise` is for what a file says itself, which does not promise what GitHub documents as lacking.
  PropertyResult judge(const Requirement& requirement, bool is_promise, bool wants_witness);
  /// That no shell runs outside the sandbox, unless the user approves.
  PropertyResult judge_sandboxing();
  /// A new session that is not sandboxed, or not allowed the operation.
  [[nodiscard]] std::optional<Scenario> failure_to_work(const Operation& operation) const;

 private:
  [[nodiscard]] std::vector<const OperationClass*> forbidden_hosts(const Requirement& requirement) const;
  const std::vector<Escape>& escapes(bool with_approval);
  // Without `wants_witness`, these give an empty scenario for a breach.
  std::optional<Scenario> breach_of(const Aim& aim, bool with_approval, bool wants_witness);
  std::optional<Scenario> by_escape(const Aim& aim, bool with_approval, bool wants_witness);
  std::optional<Scenario> by_policy(Aim aim, bool wants_witness);

  const Engine* engine_;
  Reach reach_;
  std::map<bool, std::vector<Escape>> escapes_;
  std::map<std::string_view, std::vector<const OperationClass*>>
      blocked_;  ///< by the entry that matches them
};

}  // namespace sandcheck::sim
