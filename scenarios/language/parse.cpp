#include "scenarios/language/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "scenarios/language/scenario_reader.hpp"
#include "scenarios/text/text_file.hpp"

namespace sandcheck {
namespace {

namespace fs = std::filesystem;
using language::ScenarioReader;
using language::Words;

Scenario finish_scenario(ScenarioReader& reader, bool has_title) {
  const Scenario& scenario = reader.scenario();
  if (scenario.lines.empty() && has_title) {
    throw BadInput(scenario.location, fmt::format("scenario `{}` has no steps", scenario.title),
                   "add some, or remove it");
  }
  if (scenario.lines.empty()) {
    throw BadInput(scenario.location, "these header lines belong to no scenario",
                   "each scenario has its own header, between its `scenario` line and its steps");
  }
  return std::move(reader).finish();
}

std::vector<std::string> scenario_files_below(const std::string& folder) {
  std::vector<std::string> files;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      if (same_word(entry.path().extension().string(), ".scenario") && !entry.is_directory()) {
        files.push_back(entry.path().string());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw BadInput({folder}, "cannot read all of this folder: " + error.code().message());
  }
  if (files.empty()) throw BadInput({folder}, "no `.scenario` file lies in or below this folder");
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::string name_after(const std::string& file) {
  const std::string stem = on_one_line(fs::path(file).stem().string());
  return stem.empty() ? "Untitled" : stem;
}

std::vector<Scenario> parse_scenarios(std::string_view text, const ParseContext& context) {
  std::vector<Scenario> scenarios;
  language::LoadedFiles files(context);
  std::optional<ScenarioReader> reader;
  bool has_title = false;
  language::for_each_line(text, context.file, [&](Words& words) {
    if (!words.accept("scenario")) {
      if (!reader) {
        reader.emplace(name_after(context.file), Location{context.file, words.number()}, context.overrides,
                       files);
      }
      reader->read(words);
      return;
    }
    if (reader) scenarios.push_back(finish_scenario(*reader, has_title));
    reader.emplace(words.take_title(), Location{context.file, words.number()}, context.overrides, files);
    has_title = true;
  });
  if (!reader) throw BadInput({context.file}, "there is no scenario here, not even a step");
  scenarios.push_back(finish_scenario(*reader, has_title));
  return scenarios;
}

Step parse_step(std::string_view text) {
  const ParseContext context;
  Words words(require_utf8(text, {}), {}, 0);
  Step step = language::read_step(words);
  language::LoadedFiles(context).fill(step, words);
  words.require_end();
  return step;
}

Operation parse_operation(std::string_view text) {
  Words words(require_utf8(text, {}), {}, 0);
  Operation operation = language::read_operation(words);
  words.require_end();
  return operation;
}

std::vector<Scenario> read_scenarios(std::span<const std::string> paths, const Overrides& overrides,
                                     Notes* notes) {
  std::vector<Scenario> scenarios;
  for (const std::string& path : paths) {
    std::error_code unknown;  // reading it as a file says what is wrong
    for (const std::string& file :
         fs::is_directory(path, unknown) ? scenario_files_below(path) : std::vector{path}) {
      std::ranges::move(parse_scenarios(read_text(file), {file, overrides, notes}),
                        std::back_inserter(scenarios));
    }
  }
  return scenarios;
}

Universe read_universe(const std::string& path, const Overrides& overrides, Notes* notes) {
  return parse_universe(read_text(path), {path, overrides, notes});
}

}  // namespace sandcheck
