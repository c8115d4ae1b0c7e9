#pragma once

#include <string>
#include <string_view>

#include "model/vocabulary/settings.hpp"

// The user's settings.json, which both the lab and Copilot write.

namespace sandcheck::real {

/// The switches and lists as the file has them, whether or not Copilot accepts it. All else is passed over.
Settings settings_in_saved_file(std::string_view text);

/// A file with these settings, and no banner or tips.
std::string saved_file_with(const Settings& settings);

}  // namespace sandcheck::real
