#include "cli/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include <fmt/ranges.h>
#include <iterator>
#include "model/policy/merge.hpp"
#include "scenarios/text/entries.hpp"

namespace sandcheck::cli {

void InputFlags::declare(Flags& flags) {
  flags.one_of(
      "--profile", profile_names(), [this](std::size_t index) { header_.profile = profile_names()[index]; },
      "The Copilot app (the default), or Copilot CLI as observed or documented; settings files are judged "
      "under all");
  flags.choice("--platform", header_.platform, "Whose rules for paths and hosts apply (default linux)");
  flags.texts("--option", "NAME=VALUE", options_, "Change one option of the profile");
  flags.text("--settings", "FILE", settings_, "The project's or user's settings file");
  flags.texts("--managed", "FILE", managed_, "A managed settings file; several merge toward the strictest");
  flags.choice("--managed-source", source_, "Where the managed settings come from, if that is known");
  flags.text("--home", "PATH", header_.home, "The home folder (default /home/dev)");
  flags.text("--workspace", "PATH", header_.workspace, "The workspace (default ~/app)");
  flags.text("--cwd", "PATH", header_.cwd, "The working directory (default: the workspace)");
}

Inputs InputFlags::read() const {
  for (const auto& place : {header_.home, header_.workspace, header_.cwd}) {
    if (place) require_path(*place);
  }

  Inputs inputs{{.overrides = {header_, {.source = source_}}}};
  for (const std::string& assignment : options_) set_option(inputs.overrides.header, assignment);
  const auto read_file = [&](const std::string& path, Side side) {
    SettingsFile file = read_settings(path, side);
    std::ranges::move(notes_on(file), std::back_inserter(inputs.notes));
    return file;
  };
  if (settings_) {
    inputs.user_file = read_file(*settings_, Side::project);
    inputs.overrides.preload.project = std::make_shared<const Settings>(inputs.user_file->settings);
  }
  std::vector<Settings> managed;
  for (const std::string& path : managed_) {
    managed.push_back(inputs.managed_files.emplace_back(read_file(path, Side::managed)).settings);
  }
  if (!managed.empty())
    inputs.overrides.preload.managed = std::make_shared<const Settings>(model::strictest(managed));
  return inputs;
}

void JobsFlag::declare(Flags& flags) {
  constexpr std::uint64_t most_jobs = 256;
  flags.number("--jobs", jobs_, 1, most_jobs, "How many threads to use (default: one for each core)");
}

unsigned JobsFlag::count() const {
  return jobs_ ? static_cast<unsigned>(*jobs_) : std::max(1U, std::thread::hardware_concurrency());
}

void set_option(Header& header, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  const auto option = require_word<Option>(assignment.substr(0, equals), "option");
  const std::span values = facts_of(option).values();
  if (equals == std::string_view::npos) {
    throw BadInput(
        {}, fmt::format("option `{}` needs a value", word(option)),
        fmt::format("write {0}={1}", word(option), fmt::join(values, fmt::format(" or {}=", word(option)))));
  }
  const std::string_view text = assignment.substr(equals + 1);
  const auto value = std::ranges::find_if(values, std::bind_front(same_word, text));
  if (value == values.end()) {
    throw BadInput({}, fmt::format("option `{}` has no value `{}`", word(option), text),
                   suggestion(text, values));
  }
  header = with_value(header, {option, static_cast<std::size_t>(value - values.begin())});
}

}  // namespace sandcheck::cli
