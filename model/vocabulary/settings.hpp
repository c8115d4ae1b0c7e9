#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/vocabulary/words.hpp"

namespace sandcheck {

/// Whose settings: the project's (for the CLI, the user's) or the enterprise's.
SANDCHECK_WORDS(Side, project, managed)

SANDCHECK_WORDS(Switch, sandbox, bypass, workspace, dev_tools, outbound, local, git, gh, mcp, lsp,
                fail_closed)

SANDCHECK_WORDS(List, readwrite, readonly, denied, allowed_hosts, blocked_hosts)

inline constexpr std::array path_lists{List::readwrite, List::readonly, List::denied};
inline constexpr std::array host_lists{List::allowed_hosts, List::blocked_hosts};
struct SwitchFacts {
  Switch id;
  std::string_view key;  ///< in a settings file
  bool factory;          ///< a project's value until someone sets it
  bool strict;           ///< the value that confines, and so wins a merge
  enum class Bears : std::uint8_t { on_operations, on_sessions, on_managed_sessions } bears;
  std::string_view caption;  ///< on a test card
  std::string_view former_name;
};

// clang-format off
inline constexpr auto switch_table = [] {
  using enum Switch;
  using enum SwitchFacts::Bears;
  return table_of<SwitchFacts>({
    {sandbox,     "sandbox.enabled",                              false, true,  on_sessions,   "Sandbox new sessions"},
    {bypass,      "sandbox.allowBypass",                          true,  false, on_sessions,   "running outside the sandbox (bypass)"},
    {workspace,   "sandbox.addCurrentWorkingDirectory",           true,  false, on_operations, "access to the workspace"},
    {dev_tools,   "sandbox.allowDevToolAccess",                   true,  false, on_operations, "access for developer tools", "allowDevToolCaches"},
    {outbound,    "sandbox.userPolicy.network.allowOutbound",     true,  false, on_operations, "outbound internet access"},
    {local,       "sandbox.userPolicy.network.allowLocalNetwork", true,  false, on_operations, "local network access"},
    {git,         "sandbox.auth.git",                             true,  false, on_operations, "Git credentials", "gitAuth"},
    {gh,          "sandbox.auth.gh",                              true,  false, on_operations, "GitHub CLI credentials", "ghAuth"},
    {mcp,         "sandbox.sandboxMcpServers",                    true,  true,  on_operations, "the sandbox for MCP servers"},
    {lsp,         "sandbox.sandboxLspServers",                    true,  true,  on_operations, "the sandbox for language servers"},
    {fail_closed, "sandbox.failIfUnavailable",                    false, true,  on_managed_sessions, "failing if the sandbox is unavailable"}});
}();

struct ListFacts {
  List id;
  std::string_view key;
  bool holds_paths;  ///< or else hosts
  std::string_view caption;
};

inline constexpr auto list_table = table_of<ListFacts>({
    {List::readwrite,     "sandbox.userPolicy.filesystem.readwritePaths", true,  "read/write folders"},
    {List::readonly,      "sandbox.userPolicy.filesystem.readonlyPaths",  true,  "read-only folders"},
    {List::denied,        "sandbox.userPolicy.filesystem.deniedPaths",    true,  "denied folders"},
    {List::allowed_hosts, "sandbox.userPolicy.network.allowedHosts",      false, "allowed hosts"},
    {List::blocked_hosts, "sandbox.userPolicy.network.blockedHosts",      false, "blocked hosts"}});
// clang-format on

constexpr const SwitchFacts& facts_of(Switch key) { return switch_table[index_of(key)]; }
constexpr const ListFacts& facts_of(List list) { return list_table[index_of(list)]; }
constexpr std::string_view key_of(Switch key) { return facts_of(key).key; }
constexpr std::string_view key_of(List list) { return facts_of(list).key; }
constexpr bool holds_paths(List list) { return facts_of(list).holds_paths; }
constexpr bool exists_on(Side side, Switch key) {
  return side == Side::managed || facts_of(key).bears != SwitchFacts::Bears::on_managed_sessions;
}

/// What one settings file says. A switch or list may be unset, and an unset list is not an empty one.
class Settings {
 public:
  [[nodiscard]] std::optional<bool> get(Switch key) const { return switches_[index_of(key)]; }
  /// The switch as a project has it.
  [[nodiscard]] bool is_on(Switch key) const { return get(key).value_or(facts_of(key).factory); }
  void set(Switch key, std::optional<bool> value) { switches_[index_of(key)] = value; }

  [[nodiscard]] bool is_set(List list) const { return lists_[index_of(list)] != nullptr; }
  /// Sorted and distinct; empty if the list is unset.
  [[nodiscard]] std::span<const std::string> entries(List list) const;
  [[nodiscard]] bool contains(List list, std::string_view entry) const;
  void add(List list, std::string_view entry);
  /// Removing the last entry unsets the list.
  void remove(List list, std::string_view entry);
  void assign(List list, std::vector<std::string> entries);
  void unset(List list) { lists_[index_of(list)].reset(); }

  /// Whether the file's syntax, or a value that the model leaves out, is such that Copilot CLI rejects it
  /// whole.
  [[nodiscard]] bool is_malformed() const { return is_malformed_; }
  void set_malformed(bool malformed) { is_malformed_ = malformed; }

  bool operator==(const Settings& other) const;
  friend std::size_t hash_value(const Settings& settings);

 private:
  struct Entries {
    std::vector<std::string> texts;
    std::size_t hash = 0;  ///< the sum of theirs
  };

  /// Copies of settings share their lists, until one is edited.
  Entries& to_edit(List list);

  std::array<std::optional<bool>, count_of<Switch>> switches_;
  std::array<std::shared_ptr<Entries>, count_of<List>> lists_;
  bool is_malformed_ = false;
};

}  // namespace sandcheck
