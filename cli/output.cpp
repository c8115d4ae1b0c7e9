#include "cli/output.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <fstream>
#include <system_error>

#include "cli/progress_line.hpp"
#include "reports/files/bundle.hpp"
#include "reports/formats/json.hpp"
#include "reports/text/terminal.hpp"
#include "reports/text/text.hpp"
#include "scenarios/language/print.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::cli {
namespace {

/// `sim --junit a.scenario b.scenario` is an easy slip, and must not cost the user a file.
void require_junit_place(const std::string& file) {
  reports::require_writable(file);
  if (!std::filesystem::is_regular_file(file) || file.ends_with(".xml")) return;
  char first = '<';
  std::ifstream(file) >> first;
  if (first != '<')
    throw BadInput({file}, "--junit would overwrite this file, which is not XML", "name another file");
}

void require_named(const char* flag, const std::optional<std::string>& value) {
  if (value && value->empty()) throw BadInput({flag}, "the name is empty");
}

RunResult read_baseline(const std::string& file) {
  Findings earlier = reports::read_results(file);
  if (!earlier.run) {
    throw BadInput({file}, "a baseline needs scenarios, and this result has none",
                   "give the --json output of sim, replay or verify");
  }
  return *std::move(earlier.run);
}

/// A full disk must not hide the result, nor a closed pipe cost the files.
void save_and_show(const auto& save, const auto& show) {
  try {
    save();
  } catch (const std::exception&) {
    show();
    throw;
  }
  show();
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void warn(const Notes& notes) {
  for (const std::string& note : notes) {
    std::fputs(fmt::format("sandcheck: note: {}\n", reports::printable(note)).c_str(), stderr);
  }
}

struct OutputFlags::State {
  bool json = false;
  bool allow_unsupported = false;
  std::optional<std::string> junit;
  std::optional<std::string> out;
  std::optional<std::string> baseline_file;
  std::optional<std::string> shard_text;

  std::optional<RunResult> baseline;
  std::optional<Shard> shard;
  std::vector<ScenarioName> in_other_shards;
  ProgressLine progress;
};

OutputFlags::OutputFlags() : state_(std::make_unique<State>()) {}
OutputFlags::~OutputFlags() = default;

void OutputFlags::declare(Flags& flags) {
  flags.toggle("--json", state_->json, "Print the result as JSON, and nothing else");
  flags.text("--junit", "FILE", state_->junit, "Also write the result as JUnit XML");
  flags.text("--out", "DIR", state_->out, "Also write the reports into this folder");
}

void OutputFlags::declare_for_results(Flags& flags) {
  declare(flags);
  flags.text("--baseline", "FILE", state_->baseline_file,
             "Fail only on what is worse than in this earlier --json result");
  flags.toggle("--allow-unsupported", state_->allow_unsupported, "Accept steps that cannot be staged");
}

void OutputFlags::declare_for_runs(Flags& flags) {
  declare_for_results(flags);
  flags.text("--shard", "I/N", state_->shard_text, "Run only part I of N even parts; `report` joins them");
}

void OutputFlags::prepare() {
  State& state = *state_;
  require_named("--junit", state.junit);
  require_named("--out", state.out);
  if (state.shard_text) state.shard = parse_shard(*state.shard_text);
  if (state.baseline_file) state.baseline = read_baseline(*state.baseline_file);
  if (state.junit) require_junit_place(*state.junit);
  if (state.out) reports::require_own_folder(*state.out, reports::report_names);
}

bool OutputFlags::json() const { return state_->json; }

bool OutputFlags::any() const {
  const State& state = *state_;
  return state.json || state.allow_unsupported || state.junit || state.out || state.baseline_file ||
         state.shard_text;
}

Progress OutputFlags::progress() const { return std::bind_front(&ProgressLine::show, &state_->progress); }

std::vector<Scenario> OutputFlags::take_shard(std::vector<Scenario> scenarios) {
  std::optional<Shard>& shard = state_->shard;
  if (!shard) return scenarios;
  for (std::size_t i = 0; i < scenarios.size(); ++i) {
    if (!shard->holds(i)) state_->in_other_shards.push_back({id_of(scenarios[i]), scenarios[i].title});
  }
  return deal(std::move(scenarios), *shard);
}

Exit OutputFlags::deliver(CheckResult check) { return deliver(Findings{.check = std::move(check)}); }

Exit OutputFlags::deliver(RunResult run, std::optional<FaultScore> faults) {
  return deliver(Findings{.faults = std::move(faults), .run = std::move(run)});
}

Exit OutputFlags::deliver(CheckResult check, const Suite& suite, RunResult replay) {
  return deliver(Findings{.check = std::move(check),
                          .suite = facts_of(suite),
                          .faults = suite.faults,
                          .row_uses = suite.row_uses,
                          .run = std::move(replay)});
}

Exit OutputFlags::deliver(RunResult rows, Receipt receipt) {
  return deliver(sim::findings_of(std::move(rows), std::move(receipt)));
}

Exit OutputFlags::deliver(Findings findings) {
  State& state = *state_;
  state.progress.wipe();
  if (findings.tool_version.empty()) findings.tool_version = SANDCHECK_VERSION;
  findings.shard = state.shard;
  findings.allow_unsupported = state.allow_unsupported;
  if (state.baseline && findings.run) {
    findings.comparison = compare(*findings.run, *state.baseline, state.in_other_shards);
  }
  const auto save = [&] {
    if (state.out) reports::write_folder(*state.out, reports::report_files(findings));
    if (state.junit) reports::write_file(*state.junit, reports::junit_xml(reports::test_cases(findings)));
  };
  save_and_show(save, [&] {
    state.json ? reports::write_results_json(findings, print) : print(reports::terminal_text(findings));
  });
  return conclude(findings).exit;
}

void OutputFlags::deliver(const OwnReport& report) {
  State& state = *state_;
  state.progress.wipe();
  const std::string json = report.json.ends_with('\n') ? report.json : report.json + '\n';
  const auto save = [&] {
    const std::string junit = reports::junit_xml(report.cases);
    if (state.out) {
      const std::vector<reports::OutputFile> files{{report.name + ".txt", report.text},
                                                   {report.name + ".json", json},
                                                   {std::string(reports::junit_name), junit}};
      reports::write_folder(*state.out, files);
    }
    if (state.junit) reports::write_file(*state.junit, junit);
  };
  save_and_show(save, [&] { print(state.json ? json : report.text); });
}

}  // namespace sandcheck::cli
