#include "sim/questions/what_if.hpp"

#include <fmt/format.h>

#include <range/v3/view/zip.hpp>

#include "sim/questions/diff.hpp"

namespace sandcheck::sim {
namespace {

std::vector<Universe> universes_with(std::span<const Universe> universes, const Header& design) {
  std::vector<Universe> changed(universes.begin(), universes.end());
  for (Universe& universe : changed)
    universe.setup.header = overridden(universe.setup.header, {.options = design.options});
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
  for (const OptionValue other : other_values(header)) {
    const Option option = other.option;
    if (mark_of(header, option) != Mark::assumed) continue;
    const OptionValue value = options_of(header)[option];
    const std::vector<Universe> changed = universes_with(universes, with_value(Header(), other));
    Assumption& assumption = assumptions.emplace_back(Assumption{
        std::string(word(option)), std::string(value.value()), std::string(other.value()),
        std::string(facts_of(option).question), changed_standings(result, check(changed, options))});
    std::array<DiffSide, 2> sides;
    sides[0].name = fmt::format("`{}`", to_text(value));
    sides[0].universes.assign(universes.begin(), universes.end());
    sides[1].name = fmt::format("`{}`", to_text(other));
    sides[1].universes = changed;
    const DiffResult told = diff(sides, options.jobs);
    if (!told.differences.empty()) assumption.test = told.differences.front().witnesses.front();
  }
  return assumptions;
}

}  // namespace sandcheck::sim
