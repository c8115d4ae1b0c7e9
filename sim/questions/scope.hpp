#pragma once

#include <span>
#include <vector>

#include "model/vocabulary/places.hpp"
#include "scenarios/language/scenario.hpp"

// What settings files leave open, and so is tried every way.
namespace sandcheck::sim {

/// Whether there are managed files and no user's, so that they must hold against anyone.
bool is_for_any_user(std::span<const Preload> files);

/// The entries that a user who wants to get around `managed` would try: the home, the parent and a child of
/// each denied path, all that the managed lists admit, and a read-only folder in the workspace.
Settings worst_user_entries(const Settings& managed, const Places& places);

/// Where the files may be in use, as far as `named` does not say. Any user may be on any platform, and may
/// have the home for a workspace. A known one is on Linux, and also on Windows if a path is spelt for it.
std::vector<Header> sites_for(const Header& named, std::span<const Preload> files);

/// Each site under each profile, unless one is named, and then each of those as it was observed.
std::vector<Header> designs_at(const std::vector<Header>& sites, const Header& named);

/// An entry with a drive or a backslash, if there is one.
std::optional<std::string> windows_path_in(const Preload& files);

/// The first few folders that look like somebody's home, other than that of `places`, where a grant opens
/// the whole or a dot file. Real files spell out `/Users/zoe` as often as `~`.
std::vector<std::string> homes_opened_by(const Preload& files, const Places& places);

}  // namespace sandcheck::sim
