#include "cli/search.hpp"

#include <utility>

#include "cli/memory.hpp"
#include "scenarios/text/limits.hpp"
#include "sim/questions/check_settings.hpp"
#include "sim/questions/universes.hpp"

namespace sandcheck::cli {

void UniverseFlags::declare(Flags& flags) {
  flags.text("universe", "FILE", file_, "A .universe file; without one, the built-in or derived universes");
  inputs_.declare(flags);
}

std::vector<Universe> UniverseFlags::read(Inputs& inputs, const std::optional<std::string>& profile) const {
  if (!file_ && !inputs.overrides.header.profile) inputs.overrides.header.profile = profile;
  std::vector universes = file_ ? std::vector{read_universe(*file_, inputs.overrides, &inputs.notes)}
                                : sim::universes_for(inputs.overrides);
  for (Universe& universe : universes) {
    if (!universe.setup.header.profile) universe.setup.header.profile = profile;
  }
  return universes;
}

void UniverseFlags::add_for_suite(std::vector<Universe>& universes, const Inputs& inputs) const {
  if (file_ && universes.front().requirements.empty()) return;
  const Overrides files{file_ ? universes.front().setup.header : inputs.overrides.header,
                        inputs.overrides.preload};
  std::ranges::move(sim::entry_universes(files), std::back_inserter(universes));
}

void SearchFlags::declare(Flags& flags) {
  flags.text("--sessions", "N|any", sessions_,
             "How many sessions may exist at once; `any` proves for every number");
  flags.toggle("--no-symmetry", no_symmetry_, "Count worlds apart that differ only in their sessions' names");
  flags.choice("--fault", fault_, "Switch on a known-bad design, and require the property that it breaks");
  flags.texts("--require", "PROPERTY", required_, "Fail unless this property holds and is exercised");
  flags.size("--max-memory", max_memory_, "Such as 500M or 8G (default: half of what is available)");
}

sim::CheckOptions SearchFlags::read(unsigned jobs, Progress progress) const {
  sim::CheckOptions options{.any_sessions = sessions_ && same_word(*sessions_, "any"),
                            .symmetry = !no_symmetry_,
                            .fault = fault_,
                            .jobs = jobs,
                            .max_memory = max_memory_.value_or(available_memory() / 2),
                            .progress = std::move(progress)};
  if (sessions_ && !options.any_sessions) {
    options.sessions =
        static_cast<unsigned>(whole_number("--sessions", *sessions_, 1, limits::sessions.most));
  }
  for (const std::string& name : required_)
    options.required.push_back(require_word<Property>(name, "property"));
  return options;
}

CheckResult check_with_notes(const std::vector<Universe>& universes, const sim::CheckOptions& options,
                             const Inputs& inputs) {
  CheckResult result = sim::check_with_settings(universes, inputs, options);
  result.notes.insert(result.notes.end(), inputs.notes.begin(), inputs.notes.end());
  return result;
}

}  // namespace sandcheck::cli
