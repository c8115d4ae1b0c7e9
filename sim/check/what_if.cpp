#include "sim/check/what_if.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <range/v3/view/zip.hpp>

#include "sim/diff/diff.hpp"

namespace sandcheck::sim {
namespace {

std::vector<Universe> universes_with_other_value(std::span<const Universe> universes, Option option) {
  std::vector<Universe> changed(universes.begin(), universes.end());
  for (Universe& universe : changed) universe.setup = with_other_value(std::move(universe.setup), option);
  return changed;
}

std::vector<std::string> changed_standings(const CheckResult& result, const CheckResult& other) {
  std::vector<std::string> changed;
  for (const auto [was, is] : ranges::views::zip(result.properties, other.properties)) {
    if (was.standing != is.standing)
      changed.push_back(fmt::format("{} becomes {}", was.name, word(is.standing)));
  }
  return changed;
}

}  // namespace

std::vector<Assumption> assumptions_of(std::span<const Universe> universes, const CheckOptions& options,
                                       const CheckResult& result) {
  const Header& header = universes.front().setup.header;
  std::vector<Assumption> assumptions;
  for (const Option option : every<Option>) {
    if (facts_of(option).marks[index_of(profile_of(header))] != Mark::assumed) continue;
    const bool value = value_of(options_of(header), option);
    const std::vector<Universe> changed = universes_with_other_value(universes, option);
    Assumption& assumption = assumptions.emplace_back(
        Assumption{std::string(word(option)), std::string(value_word(option, value)),
                   std::string(value_word(option, !value)), std::string(facts_of(option).question),
                   changed_standings(result, check(changed, options))});
    std::array<DiffSide, 2> sides;
    sides[0].name = fmt::format("`{}`", option_text(header, option));
    sides[0].universes.assign(universes.begin(), universes.end());
    sides[1].name = fmt::format("`{}`", option_text(changed.front().setup.header, option));
    sides[1].universes = changed;
    const DiffResult told = diff(sides, options.jobs);
    if (!told.differences.empty()) assumption.test = told.differences.front().witnesses.front();
  }
  return assumptions;
}

std::vector<std::string> observed_breaches(std::span<const Universe> universes, const CheckOptions& options,
                                           const CheckResult& result) {
  std::vector<std::string> notes;
  const Header& header = universes.front().setup.header;
  for (const Option option : options_seen_otherwise(header)) {
    const auto changed =
        changed_standings(result, check(universes_with_other_value(universes, option), options));
    if (changed.empty()) continue;
    notes.push_back(fmt::format(
        "Copilot CLI was seen to differ from its documentation, and as it really behaves {}. "
        "See it with --option {}={}.",
        fmt::join(changed, ", "), word(option), value_word(option, !value_of(options_of(header), option))));
  }
  return notes;
}

}  // namespace sandcheck::sim
