#include <algorithm>
#include <set>

#include "sim/questions/engine.hpp"

namespace sandcheck::sim {
namespace {

/// The folders that hold homes.
std::span<const std::string_view> holders_on(Platform platform) {
  static constexpr auto all = word_list("/home", "/Users", "C:/Users");
  return std::span(all).first(platform == Platform::windows ? 3 : 2);
}

bool is_above_a_home(const std::string& folder, const Places& places) {
  const auto is_below = [&](std::string_view holder) { return covers(folder, places.full_path(holder)); };
  return folder != places.home() &&
         (covers(folder, places.home()) || std::ranges::any_of(holders_on(places.platform()), is_below));
}

std::string subfolder(std::string folder, std::size_t depth) {
  for (; depth > 0; --depth) folder = child_of(folder, "src");
  return folder;
}

void add_if_new(std::vector<Workplace>& places, std::optional<Workplace> place) {
  const auto is_same = [&](const Workplace& other) {
    return other.places.cwd() == place->places.cwd() && other.places.workspace() == place->places.workspace();
  };
  if (place && std::ranges::none_of(places, is_same)) places.push_back(std::move(*place));
}

/// The homes in a holder that have a landmark.
void add_named_homes(std::set<std::string>& homes, const std::string& holder,
                     const std::vector<std::string>& landmarks) {
  for (const std::string& path : landmarks) {
    if (path == holder) continue;
    const std::string home = path.substr(0, path.find('/', holder.size() + 1));
    const std::string_view owner = std::string_view(home).substr(holder.size() + 1);
    if (!same_word(owner, "shared") && !same_word(owner, "public")) homes.insert(home);
  }
}

}  // namespace

void Engine::find_homes(Platform platform) {
  Header header = scope_.named;
  if (platform != Platform::linux_os) header.platform = platform;
  std::vector<Workplace>& homes = homes_[index_of(platform)];
  const std::string usual = homes.emplace_back(header).places.home();
  unnamed_homes_[index_of(platform)] = 1;
  if (!scope_.any_home || header.home) return;

  // From a home that is nowhere, only the entries that spell a home out lie in one.
  const Places nowhere({.platform = platform, .home = "/nowhere"});
  const model::PathTrie& paths = partition_.paths(platform);
  std::set<std::string> named;
  if (!paths.landmarks("/root", nowhere).empty()) named.insert("/root");
  std::vector<std::string> unnamed;
  bool tells_homes_apart = false;
  for (const std::string_view text : holders_on(platform)) {
    const std::string holder = nowhere.full_path(text);
    add_named_homes(named, holder, paths.landmarks(holder, nowhere));
    unnamed.push_back(partition_.unnamed_in(holder, "dev", nowhere));
    for (const model::PathTrie::Stop& stop : paths.way_to(holder, nowhere))
      tells_homes_apart = tells_homes_apart || !stop.entries.empty();
  }
  if (!tells_homes_apart) unnamed.resize(1);
  const auto add = [&](const std::string& home) {
    header.home = home;
    if (home != usual) homes.emplace_back(header);
  };
  std::ranges::for_each(unnamed, add);
  unnamed_homes_[index_of(platform)] = homes.size();
  std::ranges::for_each(named, add);
}

bool Engine::may_move() const { return scope_.any_user && !scope_.named.workspace && !scope_.named.cwd; }

bool Engine::is_in_scope(const Places& places) const {
  if (!may_move()) return true;
  if (is_above_a_home(places.workspace(), places)) return false;
  unsigned denying = 0;
  for (const model::PathTrie::Stop& stop : partition_.paths(places.platform()).way_to(places.cwd(), places)) {
    for (const model::Entry* entry : stop.entries) denying |= entry->list == List::denied ? entry->files : 0;
  }
  for (std::size_t side = 0; side < scope_.sides.size(); ++side) {
    if (((denying >> file_of(side, Side::managed)) & 1U) == 0) return true;
  }
  return false;
}

std::optional<Workplace> Engine::place_at(const Workplace& home, const std::string& workspace,
                                          const std::string& cwd) const {
  Header header = home.header;
  if (workspace != home.places.workspace()) header.workspace = home.places.spelling(workspace);
  if (cwd != workspace) header.cwd = home.places.spelling(cwd);
  Workplace place(std::move(header));
  return is_in_scope(place.places) ? std::optional(std::move(place)) : std::nullopt;
}

std::vector<Workplace> Engine::places_around(const Workplace& home, const std::string& path) const {
  if (!may_move()) return {home};
  std::vector<Workplace> places;
  const auto add = [&](const std::string& workspace, std::size_t depth = 0) {
    add_if_new(places, place_at(home, workspace, subfolder(workspace, depth)));
  };
  add(home.places.workspace());
  add(home.places.home());
  add(std::string(parent_of(path)));
  if (places.empty() || covers(path, home.places.home()))
    add(partition_.unnamed_in("/", "work", home.places));
  // Files that deny every workspace must not prove all things by covering nobody.
  if (places.empty()) places.push_back(home);
  // A relative entry may reach the path from any folder above it, or miss it from one beside it.
  const auto climb = partition_.paths(home.places.platform()).relative_climb();
  for (std::string folder = path; climb && folder != parent_of(folder);) {
    folder.resize(parent_of(folder).size());
    for (std::size_t depth = 0; depth <= *climb + 1; ++depth) add(folder, depth);
  }
  return places;
}

std::vector<Workplace> Engine::places_for_relative(const Workplace& home, std::string_view text) const {
  if (!may_move()) return {home};
  const auto [start, rest] = home.places.anchored(text);
  const auto climb = static_cast<std::size_t>(std::ranges::count(start, '/'));
  std::vector<Workplace> places;
  const auto add = [&](const std::string& workspace, std::size_t depth) {
    const std::string cwd = subfolder(workspace, depth);
    add_if_new(places, place_at(home, workspace, cwd));
    add_if_new(places, place_at(home, cwd, cwd));
  };
  for (const std::string& workspace : {home.places.workspace(), home.places.home()}) {
    for (std::size_t depth = 0; depth <= climb + 1; ++depth) add(workspace, depth);
  }
  std::set<std::string> shapes;
  std::set<std::string> met;
  for (const std::string& landmark : partition_.landmarks({}, home.places)) {
    if (covers(home.places.cwd(), landmark)) continue;
    // Deep enough in it that a folder above the working directory can be renamed.
    if (shapes.insert(partition_.class_of(landmark, home.places).shape).second) add(landmark, climb + 2);
    for (std::string folder = landmark; folder != parent_of(folder);
         folder.resize(parent_of(folder).size())) {
      if (!rest.empty() && folder.ends_with('/' + rest) && met.insert(folder).second)
        add(home.places.full_path(folder.substr(0, folder.size() - rest.size())), climb);
    }
  }
  return places;
}

}  // namespace sandcheck::sim
