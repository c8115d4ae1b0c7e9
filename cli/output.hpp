#pragma once

#include <boost/core/noncopyable.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "cli/progress_line.hpp"
#include "reports/formats/junit.hpp"
#include "scenarios/language/parse.hpp"
#include "scenarios/results/findings.hpp"
#include "scenarios/results/receipt.hpp"
#include "sim/check/check.hpp"
#include "sim/generate/suite.hpp"

namespace sandcheck::cli {

/// Writes to standard output, and throws if that is full or closed.
void print(std::string_view text);
/// Writes each note to standard error.
void warn(const Notes& notes);

/// The result of a command that renders its own.
struct OwnReport {
  std::string name;  ///< `--out` gets NAME.txt, NAME.json and junit.xml
  std::string text;
  std::string json;
  std::vector<reports::TestCase> cases;
};

/// The flags that say where a result goes. A command declares them, calls `prepare` before its work and
/// `deliver` after it.
class OutputFlags : boost::noncopyable {
 public:
  /// `--json`, `--junit` and `--out`.
  void declare(Flags& flags);
  /// Those three, `--baseline` and `--allow-unsupported`.
  void declare_for_results(Flags& flags);
  /// Those five and `--shard`.
  void declare_for_runs(Flags& flags);

  /// Reads the baseline and tries each place to be written, so that a slip shows before long work starts.
  /// Throws BadInput.
  void prepare();
  [[nodiscard]] bool json() const;
  /// Whether any of the flags was given.
  [[nodiscard]] bool any() const;
  /// Draws a line on standard error, if that is a terminal. `deliver` wipes it.
  [[nodiscard]] Progress progress() const;
  /// The scenarios that `--shard` leaves to this run: all, without that flag.
  [[nodiscard]] std::vector<Scenario> take_shard(std::vector<Scenario> scenarios);

  // Each prints the result as text or JSON, and writes the files.
  Exit deliver(Findings findings);
  void deliver(const OwnReport& report);

 private:
  bool json_ = false;
  bool allow_unsupported_ = false;
  std::optional<std::string> junit_;
  std::optional<std::string> out_;
  std::optional<std::string> baseline_file_;
  std::optional<std::string> shard_text_;

  std::optional<RunResult> baseline_;
  std::optional<Shard> shard_;
  std::vector<ScenarioName> in_other_shards_;
  mutable ProgressLine progress_;
};

SANDCHECK_WORDS(SuiteFormat, scenario, json, markdown, csv)

/// The flags that say where a generated suite goes: `--format`, `--json` and `--out`.
class SuiteFlags {
 public:
  void declare(Flags& flags);
  /// Throws BadInput if `--out` cannot be written.
  void prepare() const;
  /// Without `--out` the suite goes to standard output and its coverage to standard error.
  [[nodiscard]] Exit deliver(const Suite& suite) const;

 private:
  std::optional<SuiteFormat> format_;
  bool json_ = false;
  std::optional<std::string> out_;
};

}  // namespace sandcheck::cli
