#include "model/policy/path_trie.hpp"

#include <algorithm>

namespace sandcheck::model {
namespace {

void add_if_new_kind(PathTrie::Entries& entries, const Entry* entry) {
  if (std::ranges::count(entries, entry->kind(), &Entry::kind) == 0) entries.push_back(entry);
}

/// Where the entries with this start begin. Absolute ones begin before the root, whose name is empty or a
/// drive.
std::string base_of(const std::string& start, const Places& places) {
  if (start == "~") return places.home();
  return start.empty() ? "" : places.full_path(start);
}

/// The length of the path up to the name that ends at `end`. A root keeps its separator.
std::size_t length_to(std::string_view path, std::size_t end) { return std::max(end, path.find('/') + 1); }

}  // namespace

PathTrie::PathTrie(Platform platform) : spelling_({.platform = platform}) {
  const Site site({.platform = platform});
  for (const PathRule& grant : *site.fixed_grants(true))
    make_node(grant.text, [](Contents& contents) { contents.has_automatic = true; }).automatic = grant.rule;
}

template <class Visit>
PathTrie::Node& PathTrie::make_node(std::string_view text, const Visit& on_the_way) {
  const auto [start, rest] = spelling_.anchored(text);
  if (start.starts_with('.')) {
    const auto climb = static_cast<std::size_t>(std::ranges::count(start, '/'));
    relative_climb_ = std::max(relative_climb_.value_or(0), climb);
  }
  Node* node = &roots_[start];
  on_the_way(node->contents);
  for (std::string_view left = rest; !left.empty();) {
    node = &node->children[std::string(take_name(left))];
    on_the_way(node->contents);
  }
  return *node;
}

void PathTrie::add(const Entry& entry) {
  make_node(entry.text, [&](Contents& contents) {
    add_if_new_kind(contents.entries, &entry);
  }).entries.push_back(&entry);
}

/// Calls `visit(node, length)` for each node that stands for `path` or a folder above it.
template <class Visit>
void PathTrie::descend(std::string_view path, const Places& places, const Visit& visit) const {
  for (const auto& [start, root] : roots_) {
    const std::string base = base_of(start, places);
    if (!base.empty() && !covers(base, path)) continue;
    if (!base.empty()) visit(root, base.size());
    std::string_view left = path.substr(base.size());
    if (!base.empty() && left.starts_with('/')) left.remove_prefix(1);
    for (const Node* node = &root; !left.empty();) {
      const std::size_t begin = path.size() - left.size();
      const std::string_view name = take_name(left);
      const auto child = node->children.find(name);
      if (child == node->children.end()) break;
      node = &child->second;
      visit(*node, length_to(path, begin + name.size()));
    }
  }
}

/// Calls `visit(node, path)` for the fewest nodes below which is all that lies in `folder`.
template <class Visit>
void PathTrie::for_each_top(std::string_view folder, const Places& places, const Visit& visit) const {
  descend(folder, places, [&](const Node& node, std::size_t length) {
    if (length == folder.size()) visit(node, std::string(folder));
  });
  for (const auto& [start, root] : roots_) {
    const std::string base = base_of(start, places);
    if (!base.empty() && base != folder && (folder.empty() || covers(folder, base))) visit(root, base);
    if (!base.empty() || !folder.empty()) continue;
    for (const auto& [drive, node] : root.children) visit(node, drive + '/');
  }
}

PathTrie::Stops PathTrie::way_to(std::string_view path, const Places& places) const {
  Stops stops;
  for (std::size_t end = path.find('/'); stops.empty() || stops.back().length < path.size();
       end = path.find('/', end + 1))
    stops.push_back({length_to(path, std::min(end, path.size()))});
  descend(path, places, [&](const Node& node, std::size_t length) {
    if (node.entries.empty() && !node.automatic) return;
    Stop& stop = *std::ranges::lower_bound(stops, length, {}, &Stop::length);
    stop.entries.insert(stop.entries.end(), node.entries.begin(), node.entries.end());
    if (node.automatic) stop.automatic = node.automatic;
  });
  return stops;
}

PathTrie::Contents PathTrie::inside(std::string_view folder, const Places& places) const {
  Contents all;
  for_each_top(folder, places, [&](const Node& node, const std::string& /*path*/) {
    for (const Entry* entry : node.contents.entries) add_if_new_kind(all.entries, entry);
    all.has_automatic = all.has_automatic || node.contents.has_automatic;
  });
  return all;
}

void PathTrie::list(const Node& node, const std::string& path, std::vector<std::string>& paths) {
  if (!node.entries.empty() || node.automatic) paths.push_back(path);
  for (const auto& [name, child] : node.children) list(child, child_of(path, name), paths);
}

std::vector<std::string> PathTrie::landmarks(std::string_view folder, const Places& places) const {
  std::vector<std::string> paths;
  for_each_top(folder, places, [&](const Node& node, const std::string& path) { list(node, path, paths); });
  std::ranges::sort(paths);
  paths.erase(std::ranges::unique(paths).begin(), paths.end());
  return paths;
}

}  // namespace sandcheck::model
