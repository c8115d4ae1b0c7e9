#include "model/policy/merge.hpp"

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/set_algorithm.hpp>

#include "model/policy/hosts.hpp"

namespace sandcheck::model {
namespace {

/// Two host patterns are disjoint or nested, so the hosts on both lists can be written as one list.
std::vector<std::string> hosts_on_both(std::span<const std::string> left,
                                       std::span<const std::string> right) {
  const std::vector<Host> others(right.begin(), right.end());
  std::vector<std::string> both;
  for (const std::string& text : left) {
    const Host one(text);
    for (const Host& other : others) {
      if (matches(other, List::allowed_hosts, one)) {
        both.push_back(one.text);
      } else if (matches(one, List::allowed_hosts, other)) {
        both.push_back(other.text);
      }
    }
  }
  return both;
}

void tighten_list(Settings& merged, const Settings& file, List list) {
  const auto ours = merged.entries(list);
  const auto theirs = file.entries(list);
  if ((list == List::readwrite || list == List::readonly) && merged.is_set(list)) {
    merged.assign(list, ranges::views::set_intersection(ours, theirs) | ranges::to_vector);
  } else if (list == List::allowed_hosts && !ours.empty() && !theirs.empty()) {
    merged.assign(list, hosts_on_both(ours, theirs));
    // An allow list with no entry admits every host, where two that share none admit no host.
    if (merged.entries(list).empty()) merged.add(List::blocked_hosts, "*");
  } else {
    merged.assign(list, ranges::views::set_union(ours, theirs) | ranges::to_vector);
  }
}

}  // namespace

bool merged_switch(const Settings& user, const Settings& managed, Switch key) {
  return managed.get(key) == facts_of(key).strict ? facts_of(key).strict : user.is_on(key);
}

bool survives(const Settings& managed, List list, std::string_view entry, const Options& options) {
  const bool filters =
      managed.is_set(list) && (list != List::readonly || !options.has("managed-readonly ignored"));
  return !filters || managed.contains(list, entry);
}

Settings merged_settings(const Settings& user, const Settings& managed, const Options& options) {
  Settings merged = user;
  for (const Switch key : every<Switch>) merged.set(key, merged_switch(user, managed, key));
  for (const Switch key : {Switch::sandbox, Switch::fail_closed}) merged.set(key, std::nullopt);
  for (const List list : {List::readwrite, List::readonly}) {
    for (const std::string& entry : user.entries(list)) {
      if (!survives(managed, list, entry, options)) merged.remove(list, entry);
    }
  }
  for (const List list : {List::denied, List::allowed_hosts, List::blocked_hosts}) {
    if (!managed.entries(list).empty()) tighten_list(merged, managed, list);
  }
  if (merged.contains(List::blocked_hosts, "*")) merged.unset(List::allowed_hosts);
  return merged;
}

Settings strictest(std::span<const Settings> files) {
  Settings merged;
  for (const Settings& file : files) {
    if (file.is_malformed()) merged.set_malformed(true);
    for (const Switch key : every<Switch>) {
      if (file.get(key).has_value() && merged.get(key) != facts_of(key).strict)
        merged.set(key, file.get(key));
    }
    for (const List list : every<List>) {
      if (file.is_set(list)) tighten_list(merged, file, list);
    }
  }
  return merged;
}

}  // namespace sandcheck::model
