#include "model/profiles/profiles.hpp"

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>

#include "model/vocabulary/bad_input.hpp"

namespace sandcheck {
namespace {

auto values_for(const Header& header) {
  return profile_of(header).values |
         ranges::views::filter([platform = platform_of(header)](const MarkedValue& one) {
           return one.only_on.value_or(platform) == platform;
         });
}

}  // namespace

std::span<const std::string_view> profile_names() {
  static const auto names = profiles() | ranges::views::transform(&Profile::name) | ranges::to_vector;
  return names;
}

const Profile& profile_of(const Header& header) {
  if (!header.profile) return profiles().front();
  const auto found = std::ranges::find(profiles(), *header.profile, &Profile::name);
  if (found == profiles().end()) throw BadInput({}, "unknown profile `" + *header.profile + '`');
  return *found;
}

Options options_of(const Header& header) {
  Options options;
  for (const MarkedValue& one : values_for(header)) options.set(one.value);
  for (const auto& [option, value] : header.options) options.set(value);
  return options;
}

Mark mark_of(const Header& header, Option option) {
  Mark mark = Mark::assumed;
  for (const MarkedValue& one : values_for(header)) {
    if (one.value.option == option) mark = one.mark;
  }
  return mark;
}

bool promises(const Header& header, Property property) {
  return std::ranges::count(profile_of(header).not_promised, property) == 0 &&
         !breaks_promise(header, property);
}

bool breaks_promise(const Header& header, Property property) {
  return std::ranges::count(profile_of(header).broken_promises, property) > 0;
}

std::vector<OptionValue> other_values(const Header& header) {
  const Options options = options_of(header);
  std::vector<OptionValue> others;
  for (const Option option : every<Option>) {
    for (std::size_t index = 0; index < facts_of(option).values().size(); ++index) {
      if (!options.has({option, index})) others.emplace_back(option, index);
    }
  }
  return others;
}

}  // namespace sandcheck
