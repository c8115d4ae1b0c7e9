#pragma once

#include <optional>
#include <string_view>

#include "scenarios/settings/json_tree.hpp"

// The top-level keys of a settings file, other than `sandbox`.
namespace sandcheck {

/// The type that Copilot CLI's documentation gives the key, if we know the key.
std::optional<JsonType> documented_type(std::string_view key);

/// False only for a key that is known to change nothing but looks and comforts.
bool may_bear_on_agent(std::string_view key);

/// Whether only managed settings have the key, or one inside it.
bool is_managed_key(const JsonNode& member);

}  // namespace sandcheck
