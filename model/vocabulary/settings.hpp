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
enum class Side : std::uint8_t { project, managed };
constexpr auto words_of(Side /*tag*/) { return word_list("project", "managed"); }

/// `fail_closed` exists on the managed side only.
enum class Switch : std::uint8_t {
  sandbox,
  bypass,
  workspace,
  dev_tools,
  outbound,
  local,
  git,
  gh,
  mcp,
  lsp,
  fail_closed
};
constexpr auto words_of(Switch /*tag*/) {
  return word_list("sandbox", "bypass", "workspace", "dev-tools", "outbound", "local", "git", "gh", "mcp",
                   "lsp", "fail-closed");
}

enum class List : std::uint8_t { readwrite, readonly, denied, allowed_hosts, blocked_hosts };
constexpr auto words_of(List /*tag*/) {
  return word_list("readwrite", "readonly", "denied", "allowed-hosts", "blocked-hosts");
}

inline constexpr std::array path_lists{List::readwrite, List::readonly, List::denied};
inline constexpr std::array host_lists{List::allowed_hosts, List::blocked_hosts};
constexpr bool holds_paths(List list) { return list <= List::denied; }

/// What a project's switch is until someone sets it.
constexpr bool factory_value(Switch key) { return key != Switch::sandbox && key != Switch::fail_closed; }

/// What one settings file says. A switch or list may be unset, and an unset list is not an empty one.
class Settings {
 public:
  [[nodiscard]] std::optional<bool> get(Switch key) const { return switches_[index_of(key)]; }
  /// The switch as a project has it.
  [[nodiscard]] bool is_on(Switch key) const { return get(key).value_or(factory_value(key)); }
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
};

}  // namespace sandcheck
