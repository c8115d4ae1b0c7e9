#include "cli/output.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <fstream>
#include <system_error>

#include "reports/files/bundle.hpp"
#include "reports/formats/json.hpp"
#include "reports/text/terminal.hpp"
#include "reports/text/text.hpp"
#include "scenarios/language/print.hpp"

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

void OutputFlags::declare(Flags& flags) {
  flags.toggle("--json", json_, "Print the result as JSON, and nothing else");
  flags.text("--junit", "FILE", junit_, "Also write the result as JUnit XML");
  flags.text("--out", "DIR", out_, "Also write the reports into this folder");
}

void OutputFlags::declare_for_results(Flags& flags) {
  declare(flags);
  flags.text("--baseline", "FILE", baseline_file_,
             "Fail only on what is worse than in this earlier --json result");
  flags.toggle("--allow-unsupported", allow_unsupported_, "Accept steps that cannot be staged");
}

void OutputFlags::declare_for_runs(Flags& flags) {
  declare_for_results(flags);
  flags.text("--shard", "I/N", shard_text_, "Run only part I of N even parts; `report` joins them");
}

void OutputFlags::prepare() {
  require_named("--junit", junit_);
  require_named("--out", out_);
  if (shard_text_) shard_ = parse_shard(*shard_text_);
  if (baseline_file_) baseline_ = read_baseline(*baseline_file_);
  if (junit_) require_junit_place(*junit_);
  if (out_) reports::require_own_folder(*out_, reports::report_names);
}

bool OutputFlags::json() const { return json_; }

bool OutputFlags::any() const {
  return json_ || allow_unsupported_ || junit_ || out_ || baseline_file_ || shard_text_;
}

Progress OutputFlags::progress() const { return std::bind_front(&ProgressLine::show, &progress_); }

std::vector<Scenario> OutputFlags::take_shard(std::vector<Scenario> scenarios) {
  std::optional<Shard>& shard = shard_;
  if (!shard) return scenarios;
  for (std::size_t i = 0; i < scenarios.size(); ++i) {
    if (!shard->holds(i)) in_other_shards_.push_back({id_of(scenarios[i]), scenarios[i].title});
  }
  return deal(std::move(scenarios), *shard);
}

Exit OutputFlags::deliver(Findings findings) {
  progress_.wipe();
  if (findings.tool_version.empty()) findings.tool_version = SANDCHECK_VERSION;
  findings.shard = shard_;
  findings.allow_unsupported = allow_unsupported_;
  if (baseline_ && findings.run) {
    findings.comparison = compare(*findings.run, *baseline_, in_other_shards_);
  }
  const auto save = [&] {
    if (out_) reports::write_folder(*out_, reports::report_files(findings));
    if (junit_) reports::write_file(*junit_, reports::junit_xml(reports::test_cases(findings)));
  };
  save_and_show(save, [&] {
    json_ ? reports::write_results_json(findings, print) : print(reports::terminal_text(findings));
  });
  return conclude(findings).exit;
}

void OutputFlags::deliver(const OwnReport& report) {
  progress_.wipe();
  const std::string json = report.json.ends_with('\n') ? report.json : report.json + '\n';
  const auto save = [&] {
    const std::string junit = reports::junit_xml(report.cases);
    if (out_) {
      const std::vector<reports::OutputFile> files{{report.name + ".txt", report.text},
                                                   {report.name + ".json", json},
                                                   {std::string(reports::junit_name), junit}};
      reports::write_folder(*out_, files);
    }
    if (junit_) reports::write_file(*junit_, junit);
  };
  save_and_show(save, [&] { print(json_ ? json : report.text); });
}

}  // namespace sandcheck::cli
