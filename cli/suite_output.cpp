#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "cli/output.hpp"
#include "reports/cards/cards.hpp"
#include "reports/files/files.hpp"
#include "reports/formats/json.hpp"
#include "reports/text/terminal.hpp"
#include "scenarios/language/print.hpp"

namespace sandcheck::cli {
namespace {

/// The files of a format. The first is the one that stands alone.
std::vector<reports::OutputFile> suite_files(const Suite& suite, SuiteFormat format) {
  std::vector<reports::OutputFile> files;
  if (format == SuiteFormat::json) files.push_back({"suite.json", reports::suite_json(suite)});
  if (format == SuiteFormat::markdown || format == SuiteFormat::csv) {
    const std::vector<reports::Card> cards = reports::cards_of(suite.scenarios);
    if (format == SuiteFormat::markdown) files.push_back({"suite.md", reports::cards_markdown(cards)});
    files.push_back({"suite.csv", reports::cards_csv(cards)});
    files.push_back({"fixtures.sh", reports::fixture_script(cards), true});
  }
  std::string text;
  for (const Scenario& scenario : suite.scenarios) {
    text += fmt::format("{}# id {}\n{}", text.empty() ? "" : "\n", id_of(scenario), to_text(scenario));
  }
  files.push_back({"suite.scenario", std::move(text)});
  return files;
}

}  // namespace

void SuiteFlags::declare(Flags& flags) {
  flags.choice("--format", format_, "How to write the suite; `markdown` is test cards, `csv` their sheet");
  flags.toggle("--json", json_, "The same as --format json");
  flags.text("--out", "DIR", out_, "Write the suite into this folder, not to standard output");
}

void SuiteFlags::prepare() const {
  if (json_ && !out_ && format_.value_or(SuiteFormat::json) != SuiteFormat::json) {
    throw BadInput({}, "--json and this --format both want standard output", "drop one, or add --out DIR");
  }
  if (out_) reports::require_own_folder(*out_, {});
}

Exit SuiteFlags::deliver(const Suite& suite) const {
  const std::vector files =
      suite_files(suite, format_.value_or(json_ ? SuiteFormat::json : SuiteFormat::scenario));
  std::vector<reports::Fact> facts = reports::summary_of(suite);
  if (out_) {
    reports::write_folder(*out_, files);
    std::vector<std::string> names;
    std::ranges::transform(files, std::back_inserter(names), &reports::OutputFile::name);
    facts.push_back({"Wrote", fmt::format("{} in {}", reports::some_of(names, names.size()), *out_)});
  }
  if (out_ && !json_) {
    print(reports::facts_text(facts));
  } else {
    print(json_ ? reports::suite_json(suite) : files.front().text);
    std::fputs(reports::facts_text(facts).c_str(), stderr);
  }
  return suite.scenarios.empty() ? Exit::no_verdict : Exit::held;
}

}  // namespace sandcheck::cli
