#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scenarios/language/scenario.hpp"

namespace sandcheck {

/// The program's exit status.
enum class Exit : std::uint8_t { held = 0, broken = 1, bad_input = 2, no_verdict = 3 };

/// The status of two jobs together: a finding outranks a lack of verdict.
constexpr Exit worse(Exit left, Exit right) {
  for (const Exit status : {Exit::bad_input, Exit::broken, Exit::no_verdict}) {
    if (left == status || right == status) return status;
  }
  return Exit::held;
}

SANDCHECK_WORDS(Label, pass, unsupported, inconclusive, fail)

/// How bad a label is. A scenario takes the worst of its steps'.
constexpr int gravity_of(Label label) {
  switch (label) {
    case Label::pass: return 0;
    case Label::unsupported: return 1;
    case Label::inconclusive: return 2;
    case Label::fail: break;
  }
  return 3;
}

constexpr Label worse(Label left, Label right) { return gravity_of(left) < gravity_of(right) ? right : left; }
constexpr bool went_wrong(Label label) { return worse(label, Label::unsupported) != Label::unsupported; }

/// What was seen of an operation that really ran. It never holds a secret. Empty fields do not apply.
struct Evidence {
  std::string command;
  std::optional<int> exit_status;
  std::string error;        ///< the category, such as "permission denied"
  std::string time;         ///< ISO 8601, UTC
  std::string before;       ///< marker or hash
  std::string after;        ///< marker or hash
  std::string log_line;     ///< of the endpoint
  std::string enforced_by;  ///< "kernel", "proxy" or "code"
  std::string control;      ///< how the same operation fared when allowed
  std::string output;       ///< of a backend that misbehaved
};

struct StepResult {
  std::string text;  ///< the step, without its outcome
  std::string session;
  std::uint32_t line = 0;
  Answer expected;
  std::optional<Answer> observed;  ///< none if the step could not be staged or seen
  Label label = Label::pass;
  bool by_effect = false;    ///< judged by what it did, not by what the host reported
  bool unspecified = false;  ///< `unsupported` only because the model says `unspecified`
  std::string reason;        ///< why it is not a pass
  std::shared_ptr<const Evidence> evidence;
};

/// Whether the backend could not stage the step.
inline bool is_unstaged(const StepResult& step) {
  return step.label == Label::unsupported && !step.unspecified;
}

struct ScenarioResult {
  std::string id;
  std::string title;
  Location location;
  Label label = Label::pass;
  std::vector<StepResult> steps;
  double seconds = 0;
};

/// What the scenarios ran on.
struct Subject {
  std::string backend;  ///< "model", "bwrap", "landlock", "mxc", "copilot", "adapter" or "manual"
  std::string version;
  std::string os;
  std::string description;  ///< a phrase, such as "the reference host on bubblewrap 0.12.0"
};

/// Failures with one cause, and the least scenario that shows it.
struct Mismatch {
  std::string cause;
  std::string scenario;  ///< its text
  ScenarioResult result;
  std::string behaves_as;  ///< the option under which the model agrees, such as "grant-in-deny granted"
  std::vector<std::string> scenario_ids;
};

/// The result of `sim`, `replay` or `judge`.
struct RunResult {
  Subject subject;
  std::vector<ScenarioResult> scenarios;
  std::vector<Mismatch> mismatches;
  std::vector<std::string> notes;
  bool interrupted = false;
  double seconds = 0;
};

/// Labels count scenarios. `steps` counts all their steps, and `by_effect` those judged by effects.
struct Totals {
  std::size_t pass = 0;
  std::size_t fail = 0;
  std::size_t inconclusive = 0;
  std::size_t unsupported = 0;
  std::size_t steps = 0;
  std::size_t by_effect = 0;
};

Label worst_label(const std::vector<StepResult>& steps);
Totals totals_of(const RunResult& run);

/// A run in which nothing passed has no verdict, whatever is allowed.
Exit exit_of(const RunResult& run, bool allow_unsupported = false);

/// The model's answer to each line of a scenario. Replay is handed one, and so never links the model.
using Oracle = std::function<std::vector<Answer>(const Scenario&)>;

/// The limits of a backend that are known before it runs.
struct Staging {
  std::function<bool(const Step&)> can_stage;  ///< empty if it can stage any step
  bool prompt_blocks_managed = false;          ///< a managed step cannot reach a session whose prompt is open
};

/// Told, from any thread, how much of a long job is done. May be empty.
using Progress = std::function<void(std::string_view stage, std::size_t done, std::size_t total)>;

}  // namespace sandcheck
