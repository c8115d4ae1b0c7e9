#include <algorithm>

#include "model/policy/merge.hpp"
#include "sim/questions/engine.hpp"

namespace sandcheck::sim {
namespace {

/// Where an entry of the user's own could stand to the class's rules: below them all, or just above one.
std::vector<std::string> free_paths(const OperationClass& group, const Places& places,
                                    std::size_t most_entries) {
  const std::string path = places.full_path(group.representative.target);
  std::vector<std::string> paths;
  const auto add = [&](std::string_view one) {
    const std::string text = places.spelling(std::string(one));
    if (covers(one, path) && std::ranges::count(paths, text) == 0) paths.push_back(text);
  };
  add(places.home());
  for (const model::Entry* entry : group.entries) {
    if (most_entries > 1 && holds_paths(entry->list)) add(parent_of(places.full_path(entry->text)));
  }
  add(parent_of(path));
  add(path);
  return paths;
}

/// Only whether the user has host rules, and whether those admit the host, can matter.
std::vector<User> host_users(const OperationClass& group, const Choices& choices) {
  const Operation& operation = group.representative;
  std::vector<User> users{{}, {steps::add(Side::project, List::blocked_hosts, "unrelated.invalid")}};
  const std::string host(operation.target.empty() ? facts_of(operation.action).host : operation.target);
  if (choices.may_deny && !is_rejected_host(host))
    users.push_back({steps::add(Side::project, List::blocked_hosts, host)});
  return users;
}

/// A second entry shows something new only beside one that some side drops.
template <class Test>
std::vector<User> subsets_of(const std::vector<Step>& entries, std::size_t most, const Test& is_dropped) {
  std::vector<User> users{{}};
  for (const Step& entry : entries) users.push_back({entry});
  for (std::size_t i = 0; most > 1 && i < entries.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (is_dropped(entries[i]) || is_dropped(entries[j])) users.push_back({entries[j], entries[i]});
    }
  }
  return users;
}

/// Under a profile that reads the file, or under one that may not.
bool may_keep(const Files& side, List list, const std::string& text, const Options& options) {
  return list == List::denied || side.undetermined || side.managed.is_malformed() ||
         model::survives(side.managed, list, text, options);
}

}  // namespace

std::vector<User> with_switches(std::vector<User> users, std::span<const Switch> switches) {
  for (const Switch key : switches) {
    for (User user : std::vector(users)) {
      user.push_back(steps::set(Side::project, key, !facts_of(key).factory));
      users.push_back(std::move(user));
    }
  }
  std::ranges::stable_sort(users, {}, &User::size);
  return users;
}

std::vector<User> Engine::entries_for(const OperationClass& group, const Places& places,
                                      const Choices& choices) const {
  if (!scope_.any_user && !choices.may_add_folders) return {{}};
  if (!touches_files(group.representative.action))
    return scope_.any_user ? host_users(group, choices) : std::vector<User>(1);

  std::vector<Step> entries;
  const Options options = options_of(scope_.named);
  const auto offer = [&](List list, const std::string& text) {
    const auto keeps = [&](const Files& side) { return may_keep(side, list, text, options); };
    Step step =
        scope_.any_user ? steps::add(Side::project, list, text) : Step{.verb = Verb::add_dir, .text = text};
    const bool is_possible = scope_.any_user || list == List::readwrite;
    const bool may_count = choices.lists_may_change || std::ranges::any_of(scope_.sides, keeps);
    if (is_possible && may_count && std::ranges::count(entries, step) == 0)
      entries.push_back(std::move(step));
  };
  for (const model::Entry* entry : group.entries) {
    if (entry->list != List::denied) offer(entry->list, entry->text);
  }
  for (const std::string& text : free_paths(group, places, choices.most_entries)) {
    for (const List list : {List::readonly, List::readwrite}) {
      offer(list, text);
      // A managed list goes by the exact text, so another spelling fares otherwise.
      const auto lists_it = [&](const Files& side) { return side.managed.contains(list, text); };
      if (std::ranges::any_of(scope_.sides, lists_it)) offer(list, text + "/.");
    }
    if (choices.may_deny) offer(List::denied, text);
  }
  return subsets_of(entries, choices.most_entries, [&](const Step& entry) {
    return entry.list != List::denied && !std::ranges::all_of(scope_.sides, [&](const Files& side) {
             return model::survives(side.managed, entry.list, entry.text, options);
           });
  });
}

std::vector<User> Engine::users_for(const OperationClass& group, const Places& places,
                                    const Choices& choices) const {
  std::vector<User> users = entries_for(group, places, choices);
  return scope_.any_user ? with_switches(std::move(users), group.switches) : users;
}

}  // namespace sandcheck::sim
