#include "model/vocabulary/links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/vocabulary/places.hpp"

namespace sandcheck {
namespace {

constexpr std::size_t most_links_on_a_route = 40;  // Linux gives up at the same count

}  // namespace

void Links::add(std::string_view path, std::string target) {
  if (parent_of(path) == path) throw BadInput({}, "a root folder cannot be a link");
  const std::string place = place_of(path);
  if (const auto same = targets_.find(place); same != targets_.end() && same->second == target) return;
  for (const auto& [other, unused] : targets_) {
    if (covers(place, other)) {
      throw BadInput({}, fmt::format("`{}` is already a link, or a folder that holds one", path),
                     "give each link a place of its own, and outer links first");
    }
  }
  Links extended = *this;
  extended.targets_.emplace(place, std::move(target));
  for (const auto& [link, unused] : extended.targets_) static_cast<void>(extended.follow(link));
  *this = std::move(extended);
}

Links::Route Links::follow(std::string_view path) const {
  Route route{std::string(path)};
  std::size_t end = 0;
  while (!targets_.empty() && end < route.end.size()) {
    end = std::min(route.end.find('/', end + 1), route.end.size());
    const auto link = targets_.find(std::string_view(route.end).substr(0, end));
    if (link == targets_.end()) continue;
    if (route.links.size() == most_links_on_a_route) {
      throw BadInput({}, fmt::format("the links on the way to `{}` form a cycle", path),
                     "point one of them somewhere else");
    }
    route.links.push_back(link->first);
    route.end = child_of(link->second, std::string_view(route.end).substr(end));
    end = 0;
  }
  return route;
}

bool Links::is_missing(std::string_view path) const {
  return std::ranges::any_of(
      missing_, [&](const std::string& gone) { return covers(follow(gone).end, follow(path).end); });
}

std::string Links::place_of(std::string_view path) const {
  const std::string_view folder = parent_of(path);
  return child_of(follow(folder).end, path.substr(folder.size()));
}

}  // namespace sandcheck
