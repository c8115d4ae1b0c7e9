#include "sim/questions/scope.hpp"

#include <algorithm>

namespace sandcheck::sim {
namespace {

std::vector<Header> worst_user_sites(const Header& header) {
  std::vector<Header> sites;
  for (const Platform platform : every<Platform>) {
    if (header.platform.value_or(platform) != platform) continue;
    Header site = header;
    if (platform != Platform::linux_os) site.platform = platform;
    sites.push_back(site);
    site.workspace = "~";
    site.cwd.reset();
    sites.push_back(site);
    site.cwd = "app";  // a relative entry then misses what it was meant for
    sites.push_back(site);
  }
  return sites;
}

/// The home that a grant of this full path would open.
std::optional<std::string> home_behind(const std::string& path, const Places& places) {
  const bool is_windows = places.platform() == Platform::windows;
  const auto opens = [&](const std::string& home) { return path == home || path.starts_with(home + "/."); };
  if (!is_windows && opens("/root")) return "/root";
  for (const char* const text : is_windows ? std::vector{"C:/Users"} : std::vector{"/home", "/Users"}) {
    const std::string homes = places.full_path(text);
    if (covers(path, homes)) return child_of(homes, "dev");
    if (!covers(homes, path)) continue;
    std::string home = path.substr(0, path.find('/', homes.size() + 1));
    const std::string_view owner = std::string_view(home).substr(homes.size() + 1);
    if (opens(home) && !same_word(owner, "shared") && !same_word(owner, "public")) return home;
  }
  return std::nullopt;
}

}  // namespace

bool is_for_any_user(std::span<const Preload> files) {
  return std::ranges::any_of(files, [](const Preload& one) { return one.managed != nullptr; }) &&
         std::ranges::none_of(files, [](const Preload& one) { return one.project != nullptr; });
}

Settings worst_user_entries(const Settings& managed, const Places& places) {
  Settings user;
  user.add(List::readwrite, "~");
  user.add(List::readonly, child_of(places.workspace(), ".github"));
  for (const std::string& text : managed.entries(List::denied)) {
    const std::string path = places.full_path(text);
    if (parent_of(path) != places.home()) user.add(List::readwrite, parent_of(path));
    for (const List list : {List::readwrite, List::readonly}) user.add(list, child_of(path, "inside"));
  }
  for (const List list : {List::readwrite, List::readonly}) {
    for (const std::string& text : managed.entries(list)) user.add(list, text);
  }
  user.add(List::allowed_hosts, "*");
  return user;
}

std::vector<Header> sites_for(const Header& named, std::span<const Preload> files) {
  if (is_for_any_user(files)) return worst_user_sites(named);
  std::vector sites{named};
  const auto is_for_windows = [](const Preload& one) { return windows_path_in(one).has_value(); };
  if (!named.platform && std::ranges::any_of(files, is_for_windows))
    sites.emplace_back(named).platform = Platform::windows;
  return sites;
}

std::vector<Header> designs_at(const std::vector<Header>& sites, const Header& named) {
  std::vector<Header> designs;
  for (const Header& site : sites) {
    designs.push_back(site);
    if (!named.profile) designs.emplace_back(site).profile = "cli";
  }
  for (const Header& design : std::vector(designs)) {
    if (const auto observed = as_observed(overridden(design, {.options = named.options})))
      designs.push_back(*observed);
  }
  return designs;
}

std::optional<std::string> windows_path_in(const Preload& files) {
  for (const Side side : every<Side>) {
    for (const List list : path_lists) {
      for (const std::string& entry : files.settings(side).entries(list)) {
        if (begins_with_drive(entry) || entry.find('\\') != std::string::npos) return entry;
      }
    }
  }
  return std::nullopt;
}

std::vector<std::string> homes_opened_by(const Preload& files, const Places& places) {
  constexpr std::size_t most_homes = 8;
  std::vector<std::string> homes;
  for (const Side side : every<Side>) {
    for (const List list : {List::readwrite, List::readonly}) {
      for (const std::string& entry : files.settings(side).entries(list)) {
        const auto home = home_behind(places.full_path(entry), places);
        const bool is_new = home && home != places.home() && std::ranges::count(homes, *home) == 0;
        if (is_new && homes.size() < most_homes) homes.push_back(*home);
      }
    }
  }
  return homes;
}

}  // namespace sandcheck::sim
