#include <algorithm>

#include "sim/questions/diff.hpp"

namespace sandcheck::sim {
namespace {

/// By its whole key, by a group that holds it, or by its last parts. `sandbox` is the word for one switch.
bool names_key(std::string_view name, std::string_view key) {
  return key == name || (name != "sandbox" && key.starts_with(std::string(name) + '.')) ||
         key.ends_with('.' + std::string(name));
}

Settings with_left_values(Settings right, const Settings& left, std::string_view name) {
  for (const Switch key : every<Switch>) {
    if (name == word(key) || names_key(name, key_of(key))) right.set(key, left.get(key));
  }
  for (const List list : every<List>) {
    const auto entries = left.entries(list);
    const bool is_named = name == word(list) || names_key(name, key_of(list));
    if (is_named)
      left.is_set(list) ? right.assign(list, {entries.begin(), entries.end()}) : right.unset(list);
    // That a list limits at all is a difference of its own.
    const bool limits = list != List::denied && list != List::blocked_hosts;
    if (left.contains(list, name) == right.contains(list, name) || (limits && !right.is_set(list))) continue;
    std::vector<std::string> kept(right.entries(list).begin(), right.entries(list).end());
    if (std::erase(kept, name) == 0) kept.emplace_back(name);
    right.assign(list, std::move(kept));
  }
  return right;
}

bool waive_option(std::array<DiffSide, 2>& sides, Option option) {
  const OptionValue value = options_of(sides[0].overrides.header)[option];
  Header& right = sides[1].overrides.header;
  if (options_of(right).has(value)) return false;
  right = with_value(right, value);
  for (Universe& universe : sides[1].universes) universe.setup = with_value(std::move(universe.setup), value);
  return true;
}

}  // namespace

bool waive(std::array<DiffSide, 2>& sides, std::string_view name) {
  if (const auto option = from_word<Option>(name)) return waive_option(sides, *option);
  const bool had_same_keys = sides[0].unmodelled == sides[1].unmodelled;
  std::size_t erased = 0;
  for (DiffSide& side : sides)
    erased += std::erase_if(side.unmodelled, [&](const auto& one) { return names_key(name, one.first); });
  bool differed = erased > 0 && !had_same_keys;
  Preload& right = sides[1].overrides.preload;
  for (const Side owner : every<Side>) {
    Settings waived =
        with_left_values(right.settings(owner), sides[0].overrides.preload.settings(owner), name);
    if (waived == right.settings(owner)) continue;
    (owner == Side::project ? right.project : right.managed) =
        std::make_shared<const Settings>(std::move(waived));
    differed = true;
  }
  return differed;
}

}  // namespace sandcheck::sim
