#include "model/vocabulary/settings.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <utility>

namespace sandcheck {

std::span<const std::string> Settings::entries(List list) const {
  const auto& entries = lists_[index_of(list)];
  return entries ? std::span<const std::string>(*entries) : std::span<const std::string>();
}

bool Settings::contains(List list, std::string_view entry) const {
  return std::ranges::binary_search(entries(list), entry, std::less<>());
}

void Settings::add(List list, std::string_view entry) {
  auto& slot = lists_[index_of(list)];
  auto& entries = slot ? *slot : slot.emplace();
  const auto place = std::ranges::lower_bound(entries, entry, std::less<>());
  if (place == entries.end() || *place != entry) entries.emplace(place, entry);
}

void Settings::remove(List list, std::string_view entry) {
  auto& entries = lists_[index_of(list)];
  if (entries && std::erase(*entries, entry) > 0 && entries->empty()) entries.reset();
}

void Settings::assign(List list, std::vector<std::string> entries) {
  std::ranges::sort(entries);
  entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
  lists_[index_of(list)] = std::move(entries);
}

std::size_t hash_value(const Settings& settings) {
  std::size_t hash = 0;
  for (const Switch key : every<Switch>) {
    hash = (hash * 3) + (settings.get(key) == true ? 2 : 0) + (settings.get(key) == false ? 1 : 0);
  }
  for (const List list : every<List>) {
    boost::hash_combine(hash, settings.is_set(list));
    for (const std::string& entry : settings.entries(list)) boost::hash_combine(hash, entry);
  }
  return hash;
}

}  // namespace sandcheck
