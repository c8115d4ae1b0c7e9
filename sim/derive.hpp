#pragma once

#include <vector>

#include "scenarios/universe.hpp"
#include "sim/topics.hpp"

namespace sandcheck::sim {

/// The small universes that together exercise every rule and property.
std::vector<Universe> built_in_universes(const Overrides& overrides = {});

/// Universes made from the entries of the preloaded settings: two for the life of sessions, one for each
/// topic, and one that holds the files whole. Managed settings stay as the files have them. With no project
/// settings, the user's side is varied at its worst.
std::vector<Universe> derived_universes(const Overrides& overrides);

/// The derived universes if any settings are preloaded, else the built-in ones.
std::vector<Universe> universes_for(const Overrides& overrides);

/// The entries that a user who wants to get around `managed` would try: the home, the parent and a child of
/// each denied path, all that the managed lists admit, and a read-only folder in the workspace.
Settings worst_user_entries(const Settings& managed, const Places& places);

/// Where that user may work: on every platform unless `header` names one; in the workspace, or with the home
/// as the workspace, at its top or in a subfolder.
std::vector<Header> worst_user_sites(const Header& header);

/// The step that gives a switch, or an entry's presence, the other value from the one it has in `project`.
Step flipping(const Settings& project, Switch key);
Step flipping(const Settings& project, List list, const std::string& entry);

}  // namespace sandcheck::sim
