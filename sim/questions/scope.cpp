#include "sim/questions/scope.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sandcheck::sim {
namespace {

template <class Item>
std::string listed(const std::vector<Item>& items) {
  if (items.size() == 1) return std::string(items.front());
  return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

}  // namespace

Files::Files(const Preload& preload)
    : user(preload.settings(Side::project)),
      managed(preload.settings(Side::managed)),
      source(preload.source.value_or(Source::device)) {}

void Files::apply(const Step& step) {
  if (!edits_settings(step.verb)) return;
  apply_edit(step.side == Side::project ? user : managed, step);
  if (step.verb == Verb::set_source || step.verb == Verb::clear) source = step.source;
  if (facts_of(step.verb).part == Part::determination || step.verb == Verb::clear)
    undetermined = step.verb == Verb::undetermined;
}

std::optional<std::vector<Files>> files_after(const Files& first, std::span<const Step> edits) {
  std::vector all{first};
  for (std::size_t next = 0; next < all.size(); ++next) {
    for (const Step& edit : edits) {
      Files edited = all[next];
      edited.apply(edit);
      if (std::ranges::find(all, edited) == all.end()) all.push_back(std::move(edited));
    }
    if (all.size() > most_variations) return std::nullopt;
  }
  return all;
}

Scope::Scope(Header header, std::span<const Preload> given) : named(std::move(header)) {
  const auto any = [&](const auto& test) { return std::ranges::any_of(given, test); };
  for (const Preload& one : given) sides.emplace_back(one);
  host_may_break = any([](const Preload& one) { return one.managed != nullptr; });
  any_user = any_home = host_may_break && !any([](const Preload& one) { return one.project != nullptr; });

  for (const Profile& profile : sandcheck::profiles()) {
    if (named.profile.value_or(std::string(profile.name)) != profile.name) continue;
    profiles.emplace(profile.name == observed_profile ? profiles.begin() : profiles.end(), profile.name);
  }
  platforms = {platform_of(named)};
  if (!named.platform && any_user) platforms.push_back(Platform::macos);
  if (!named.platform &&
      (any_user || any([](const Preload& one) { return windows_path_in(one).has_value(); })))
    platforms.push_back(Platform::windows);
  sources = {sides.front().source};
  if (any_user && !given.front().source) sources.push_back(Source::server);
}

std::string Scope::users_phrase() const {
  const Places places(named);
  const bool is_placed = !any_user || named.workspace || named.cwd;
  return fmt::format("{}, in {} and {}",
                     any_user ? "any user, with any settings" : "the user's settings as given",
                     any_home && !named.home ? "any home" : "the home " + places.home(),
                     is_placed ? "the working directory " + places.spelling(places.cwd())
                               : "any workspace that is not above the home, kept or denied");
}

std::string Scope::designs_phrase() const {
  std::vector<std::string_view> names(platforms.size());
  std::ranges::transform(platforms, names.begin(), word<Platform>);
  return fmt::format("on {}; under the profile{} {}", listed(names), profiles.size() == 1 ? "" : "s",
                     listed(profiles));
}

std::string Scope::sentence() const {
  std::string machine = host_may_break ? "on a host that is sound or broken" : "on a sound host";
  if (host_may_break) {
    machine += fmt::format(", with managed settings from the {}",
                           sources.size() == 1 ? word(sources.front()) : "device or the server");
  }
  return fmt::format("{}; {}; {}; with {} links", users_phrase(), machine, designs_phrase(),
                     std::ranges::count(fixtures, Verb::link, &Step::verb) > 0 ? "the stated" : "no");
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

}  // namespace sandcheck::sim
