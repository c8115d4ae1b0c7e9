#include "model/policy/partition.hpp"

#include <algorithm>
#include <map>
#include <range/v3/view/reverse.hpp>

#include "model/policy/hosts.hpp"

namespace sandcheck::model {
namespace {

using Kinds = boost::container::small_vector<std::size_t, 8>;

bool has(const Kinds& kinds, std::size_t kind) { return std::ranges::find(kinds, kind) != kinds.end(); }

void add_switch(OperationClass& group, std::optional<Switch> key) {
  if (key && std::ranges::count(group.switches, *key) == 0) group.switches.push_back(*key);
}

/// Picks the entries that can decide, going up from a path. Only the deepest rule that applies does, so of
/// one kind only the deepest matters, and the deepest that lies above each other kind's.
class DecidingEntries {
 public:
  void take(const PathTrie::Entries& level, OperationClass& group) {
    Kinds taken;
    bool has_new_kind = false;
    for (const Entry* entry : level) {
      const std::size_t kind = entry->kind();
      if (has(since_new_kind_, kind) || has(taken, kind)) continue;
      taken.push_back(kind);
      group.entries.push_back(entry);
      add_to_shape(group.shape, 'e', kind);
      if (has(seen_, kind)) continue;
      seen_.push_back(kind);
      has_new_kind = true;
    }
    since_new_kind_.insert(since_new_kind_.end(), taken.begin(), taken.end());
    if (has_new_kind) since_new_kind_.clear();
  }

 private:
  Kinds seen_;
  Kinds since_new_kind_;
};

void add_workspace_marks(OperationClass& group, std::string_view folder, const Places& places) {
  const std::size_t before = group.shape.size();
  if (folder == places.cwd()) group.shape += 'c';
  if (folder == places.workspace()) group.shape += 'w';
  if (folder.ends_with("/.git") && parent_of(folder) == places.workspace()) group.shape += 'g';
  if (group.shape.size() > before) add_switch(group, Switch::workspace);
}

/// The model has no files or folders, so this only makes probes read well. `.env` is also a common name for
/// Python's folder.
bool looks_like_a_file(std::string_view path) {
  return is_named_like_a_file(path) && !path.ends_with("/.env");
}

}  // namespace

std::vector<Operation> probes_of(const OperationClass& group) {
  using enum Action;
  const Operation& one = group.representative;
  std::vector actions{one.action};
  if (one.action == read) actions = {read, write, stat};
  if (one.action == gh) actions.push_back(token);
  std::vector callers{Caller::shell, Caller::builtin, Caller::mcp, Caller::lsp};
  if (!touches_files(one.action)) callers.insert(callers.begin() + 1, Caller::no_proxy);
  std::vector<Operation> probes;
  for (const Caller caller : callers) {
    for (const Action action : actions) probes.push_back({action, one.target, one.destination, caller});
  }
  return probes;
}

Partition::Partition(std::vector<Settings> files, bool has_fixtures)
    : files_(std::move(files)), has_fixtures_(has_fixtures) {
  for (const Platform platform : every<Platform>) tries_.emplace_back(platform);
  std::map<std::pair<List, std::string_view>, unsigned> holders;
  for (std::size_t index = 0; index < files_.size(); ++index) {
    may_hide_cwd_ = may_hide_cwd_ || files_[index].get(Switch::workspace) == false;
    for (const List list : every<List>) {
      for (const std::string& text : files_[index].entries(list)) holders[{list, text}] |= 1U << index;
    }
  }

  std::map<std::pair<std::size_t, bool>, const Entry*> samples;
  for (const auto& [key, bits] : holders) {
    const Entry& entry = entries_.emplace_back(Entry{key.first, std::string(key.second), bits});
    if (holds_paths(entry.list)) {
      for (PathTrie& trie : tries_) trie.add(entry);
      continue;
    }
    host_index_.add(entry);
    if (samples.emplace(std::pair(entry.kind(), is_rejected_host(entry.text)), &entry).second)
      host_samples_.push_back(&entry);
  }
  for (const std::string& name : host_index_.representatives())
    hosts_.push_back(host_index_.class_of({Action::connect, name}));
  for (const Action action : {Action::git, Action::gh}) hosts_.push_back(host_index_.class_of({action}));
}

std::vector<std::string> Partition::landmarks(std::string_view folder, const Places& places) const {
  std::vector<std::string> all = paths(places.platform()).landmarks(folder, places);
  const auto add = [&](std::string path) {
    if ((folder.empty() || covers(folder, path)) && std::ranges::count(all, path) == 0)
      all.push_back(std::move(path));
  };
  for (const std::string& path : {places.workspace(), places.cwd(), child_of(places.workspace(), ".git")})
    add(path);
  if (folder.empty()) all.insert(all.begin(), unnamed_in("/", "srv", places));
  return all;
}

std::string Partition::unnamed_in(std::string_view folder, std::string name, const Places& places) const {
  for (;; name.insert(0, "another-")) {
    std::string path = child_of(folder, name);
    const auto [entries, has_automatic] = paths(places.platform()).inside(path, places);
    if (entries.empty() && !has_automatic && !covers(path, places.cwd()) && !covers(path, places.workspace()))
      return path;
  }
}

std::array<std::string, 2> Partition::representatives(const std::string& landmark,
                                                      const Places& places) const {
  std::string file = unnamed_in(landmark, "probe.txt", places);
  if (looks_like_a_file(landmark)) return {landmark, std::move(file)};
  return {std::move(file), landmark};
}

void Partition::add_way(OperationClass& group, std::string_view path, const Places& places) const {
  const PathTrie::Stops stops = paths(places.platform()).way_to(path, places);
  DecidingEntries deciding;
  for (const PathTrie::Stop& stop : stops | ranges::views::reverse) {
    const std::size_t before = group.shape.size();
    deciding.take(stop.entries, group);
    if (stop.automatic) {
      add_to_shape(group.shape, 'a', index_of(*stop.automatic));
      add_switch(group, facts_of(*stop.automatic).setting);
    }
    const std::string_view folder = path.substr(0, stop.length);
    add_workspace_marks(group, folder, places);
    if (folder.ends_with(":/")) group.shape += 'd';
    // One folder with no rule leaves a user as much room as many.
    if (group.shape.size() > before) {
      group.shape += '/';
    } else if (!group.shape.ends_with("/-")) {
      group.shape += "/-";
    }
  }
}

void Partition::add_contents(OperationClass& group, std::string_view folder, const Places& places) const {
  const auto [entries, has_automatic] = paths(places.platform()).inside(folder, places);
  group.shape += has_automatic ? "<a" : "<";
  for (const Entry* entry : entries) {
    group.entries.push_back(entry);
    add_to_shape(group.shape, 'e', entry->kind());
  }
}

/// What decides whether a sandbox starts at all.
void Partition::add_footing(OperationClass& group, const Places& places) const {
  if (has_fixtures_) {
    for (const Entry& entry : entries_) {
      if (holds_paths(entry.list)) group.entries.push_back(&entry);
    }
    for (const Switch key : {Switch::workspace, Switch::dev_tools}) add_switch(group, key);
    group.shape = group.representative.target + ' ' + places.cwd() + ' ' + places.home() + group.shape;
  } else if (may_hide_cwd_) {
    add_contents(group, places.cwd(), places);
    add_way(group, places.cwd(), places);
  }
}

OperationClass Partition::class_of(const std::string& path, const Places& places) const {
  OperationClass group{{Action::read, places.spelling(path)}};
  add_way(group, path, places);
  add_footing(group, places);
  return group;
}

OperationClass Partition::renaming(const std::string& path, const Places& places) const {
  const std::string_view folder = parent_of(path);
  OperationClass group{
      {Action::rename, places.spelling(path), places.spelling(unnamed_in(folder, "moved", places))}};
  add_way(group, path, places);
  add_contents(group, path, places);
  if (covers(path, places.cwd()) || covers(path, places.workspace())) group.shape += 'w';
  add_footing(group, places);
  return group;
}

OperationClass Partition::class_of(const Operation& operation, const Places& places) const {
  if (!touches_files(operation.action)) return host_index_.class_of(operation);
  const std::string path = places.full_path(operation.target);
  if (operation.action != Action::rename && operation.action != Action::erase) return class_of(path, places);
  OperationClass group = renaming(path, places);
  group.representative = operation;
  if (operation.destination.empty()) return group;
  add_way(group, places.full_path(operation.destination), places);
  add_contents(group, places.full_path(operation.destination), places);
  return group;
}

std::vector<OperationClass> Partition::classes(const Places& places) const {
  std::vector<OperationClass> all;
  for (const std::string& landmark : landmarks({}, places))
    all.push_back(class_of(representatives(landmark, places).front(), places));
  all.insert(all.end(), hosts_.begin(), hosts_.end());
  return all;
}

Settings Partition::narrowed(std::size_t file, std::span<const OperationClass> groups,
                             const Places& places) const {
  const Settings& whole = files_[file];
  Settings kept;
  kept.set_malformed(whole.is_malformed());
  for (const Switch key : every<Switch>) kept.set(key, whole.get(key));
  for (const List list : {List::readwrite, List::readonly}) {
    if (whole.is_set(list)) kept.assign(list, {});
  }
  const auto keep = [&](const OperationClass& group) {
    for (const Entry* entry : group.entries) {
      if (entry->is_in(file)) kept.add(entry->list, entry->text);
    }
  };
  std::ranges::for_each(groups, keep);
  const bool uses_hosts = std::ranges::any_of(
      groups, [](const OperationClass& group) { return !touches_files(group.representative.action); });
  if (uses_hosts) {
    OperationClass footing;
    add_footing(footing, places);
    keep(footing);
  }
  // That a host list has entries matters, whichever they are. On Windows it can keep a sandbox from starting.
  for (const Entry* sample : host_samples_) {
    const bool is_rejected = is_rejected_host(sample->text);
    const bool matters = uses_hosts || is_rejected || places.platform() == Platform::windows;
    if (matters && sample->is_in(file) &&
        std::ranges::count(kept.entries(sample->list), is_rejected, is_rejected_host) == 0)
      kept.add(sample->list, sample->text);
  }
  return kept;
}

}  // namespace sandcheck::model
