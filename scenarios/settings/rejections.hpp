#pragma once

#include <optional>

#include "scenarios/settings/json_tree.hpp"
#include "scenarios/settings/settings_file.hpp"

// What Copilot CLI 1.0.102 was seen to turn down. The caller says where in the file it stands.
namespace sandcheck {

/// `text` is the whole file, with any byte-order mark. This one finds the place itself.
std::optional<Rejection> rejected_syntax(std::string_view text, Side side, const std::string& path);
std::optional<Rejection> rejected_hosts(std::span<const std::string> entries, List list, Side side);
/// For a top-level key other than `sandbox`.
std::optional<Rejection> rejected_type(const JsonNode& member, Side side);
/// For a key that is not modelled.
std::optional<Rejection> rejected_value(std::string_view key, const JsonNode& value, Side side);

}  // namespace sandcheck
