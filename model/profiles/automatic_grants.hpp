#pragma once

#include <vector>

#include "model/vocabulary/header.hpp"

namespace sandcheck {

/// The last four need the switch `dev-tools`.
enum class GrantKind : std::uint8_t { temporary, system, tool_program, tool_config, tool_cache, gh_cache };

constexpr bool is_writable(GrantKind kind) {
  return kind == GrantKind::temporary || kind >= GrantKind::tool_cache;
}
constexpr bool is_for_tools(GrantKind kind) {
  return kind != GrantKind::temporary && kind != GrantKind::system;
}

/// Paths that Copilot grants with no entry in any list.
struct AutomaticGrant {
  std::optional<Platform> only_on;
  std::string_view tools;  ///< that bring it
  GrantKind kind = GrantKind::system;
  std::vector<std::string_view> paths;
};

/// Copilot gives a command a tool's grants if it names the tool, or the project has the tool's manifest. The
/// agent chooses the command, so every profile has them all.
std::vector<AutomaticGrant> automatic_grants(Platform platform);

}  // namespace sandcheck
