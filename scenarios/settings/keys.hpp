#pragma once

#include <optional>
#include <string_view>

#include "scenarios/settings/settings_file.hpp"

// Copilot's keys, each written whole: `sandbox.auth.git`.
namespace sandcheck {

std::optional<Switch> switch_with_key(std::string_view key);
std::optional<List> list_with_key(std::string_view key);
/// Whether the key's value is an object that holds other keys.
bool is_key_group(std::string_view key);
/// Whether Copilot takes only an object for this key, which is not modelled.
bool needs_object(std::string_view key);

/// What becomes of a key that sets nothing in the model: `name`, in the object `group`. There is nothing to
/// say of a top-level key that is not meant for the sandbox.
std::optional<UnusedKey> unused_key(std::string_view group, std::string_view name, Side side);

}  // namespace sandcheck
