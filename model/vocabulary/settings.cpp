#include "model/vocabulary/settings.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <utility>

namespace sandcheck {

std::span<const std::string> Settings::entries(List list) const {
  return is_set(list) ? lists_[index_of(list)]->texts : std::span<const std::string>();
}

bool Settings::contains(List list, std::string_view entry) const {
  return std::ranges::binary_search(entries(list), entry, std::less<>());
}

Settings::Entries& Settings::to_edit(List list) {
  std::shared_ptr<Entries>& entries = lists_[index_of(list)];
  if (entries.use_count() != 1) entries = std::make_shared<Entries>(entries ? *entries : Entries());
  return *entries;
}

void Settings::add(List list, std::string_view entry) {
  if (contains(list, entry)) return;
  auto& [texts, hash] = to_edit(list);
  texts.emplace(std::ranges::lower_bound(texts, entry, std::less<>()), entry);
  hash += std::hash<std::string_view>()(entry);
}

void Settings::remove(List list, std::string_view entry) {
  if (!contains(list, entry)) return;
  auto& [texts, hash] = to_edit(list);
  hash -= std::hash<std::string_view>()(entry);
  texts.erase(std::ranges::lower_bound(texts, entry, std::less<>()));
  if (texts.empty()) unset(list);
}

void Settings::assign(List list, std::vector<std::string> entries) {
  std::ranges::sort(entries);
  entries.erase(std::ranges::unique(entries).begin(), entries.end());
  std::size_t hash = 0;
  for (const std::string& entry : entries) hash += std::hash<std::string_view>()(entry);
  lists_[index_of(list)] = std::make_shared<Entries>(Entries{std::move(entries), hash});
}

bool Settings::operator==(const Settings& other) const {
  return switches_ == other.switches_ && is_malformed_ == other.is_malformed_ &&
         std::ranges::equal(lists_, other.lists_, [](const auto& left, const auto& right) {
           return left == right || (left && right && left->texts == right->texts);
         });
}

std::size_t hash_value(const Settings& settings) {
  std::size_t hash = settings.is_malformed_ ? 1 : 0;
  for (const std::optional<bool> value : settings.switches_)
    hash = (hash * 3) + (value == true ? 2 : 0) + (value == false ? 1 : 0);
  for (const auto& entries : settings.lists_) boost::hash_combine(hash, entries ? entries->hash + 1 : 0);
  return hash;
}

}  // namespace sandcheck
