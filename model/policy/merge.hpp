#pragma once

#include <span>

#include "model/vocabulary/options.hpp"
#include "model/vocabulary/settings.hpp"

namespace sandcheck::model {

bool merged_switch(const Settings& user, const Settings& managed, Switch key);

/// Whether an entry of the user's `readwrite` or `readonly` list outlives the merge.
bool survives(const Settings& managed, List list, std::string_view entry, const Options& options);

/// Both sides as the settings of a user alone. Settings that say the same compare equal.
Settings merged_settings(const Settings& user, const Settings& managed, const Options& options);

/// Several managed files as one.
Settings strictest(std::span<const Settings> files);

}  // namespace sandcheck::model
