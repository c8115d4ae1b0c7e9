#include "scenarios/settings/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "scenarios/text_file.hpp"

namespace sandcheck {
namespace {

constexpr auto switch_keys =
    word_list("sandbox.enabled", "sandbox.allowBypass", "sandbox.addCurrentWorkingDirectory",
              "sandbox.allowDevToolAccess", "sandbox.userPolicy.network.allowOutbound",
              "sandbox.userPolicy.network.allowLocalNetwork", "sandbox.auth.git", "sandbox.auth.gh",
              "sandbox.sandboxMcpServers", "sandbox.sandboxLspServers", "sandbox.failIfUnavailable");
static_assert(switch_keys.size() == count_of<Switch>);

constexpr auto list_keys =
    word_list("sandbox.userPolicy.filesystem.readwritePaths", "sandbox.userPolicy.filesystem.readonlyPaths",
              "sandbox.userPolicy.filesystem.deniedPaths", "sandbox.userPolicy.network.allowedHosts",
              "sandbox.userPolicy.network.blockedHosts");
static_assert(list_keys.size() == count_of<List>);

constexpr auto group_keys = word_list("sandbox", "sandbox.auth", "sandbox.credentials", "sandbox.userPolicy",
                                      "sandbox.userPolicy.filesystem", "sandbox.userPolicy.network");

constexpr auto unmodelled_keys =
    word_list("sandbox.credentials.envVars", "sandbox.sandboxExtensions", "sandbox.learningMode",
              "sandbox.userPolicy.network.proxy", "sandbox.userPolicy.seatbelt",
              "sandbox.userPolicy.experimental", "sandbox.userPolicy.filesystem.clearPolicyOnExit");

constexpr std::array<std::pair<std::string_view, Switch>, 3> former_names{
    {{"gitAuth", Switch::git}, {"ghAuth", Switch::gh}, {"allowDevToolCaches", Switch::dev_tools}}};

std::string_view last_name(std::string_view key) { return key.substr(key.rfind('.') + 1); }

/// The real key whose own name is `name`, or nearly.
std::optional<std::string_view> real_key_like(std::string_view name) {
  std::vector<std::string_view> keys(switch_keys.begin(), switch_keys.end());
  keys.insert(keys.end(), list_keys.begin(), list_keys.end());
  keys.insert(keys.end(), group_keys.begin(), group_keys.end());
  keys.insert(keys.end(), unmodelled_keys.begin(), unmodelled_keys.end());
  std::vector<std::string_view> names(keys.size());
  std::ranges::transform(keys, names.begin(), last_name);
  const auto closest = closest_word(name, names);
  if (!closest) return std::nullopt;
  return *std::ranges::find(keys, *closest, last_name);
}

/// Names such as `enabled` and `network` could be anyone's; `allowBypass` and `sandbox.enabled` are ours.
bool meant_for_sandbox(const UnusedKey& top_level) {
  const bool is_compound =
      std::ranges::any_of(top_level.key, [](unsigned char letter) { return std::isupper(letter) != 0; });
  return top_level.key.starts_with("sandbox.") || top_level.right_key == "sandbox" ||
         (is_compound &&
          (top_level.why == UnusedKey::Why::misplaced || top_level.why == UnusedKey::Why::former));
}

}  // namespace

std::string_view key_of(Switch key) { return switch_keys[index_of(key)]; }
std::string_view key_of(List list) { return list_keys[index_of(list)]; }

std::optional<Switch> switch_with_key(std::string_view key) {
  const auto* const found = std::ranges::find(switch_keys, key);
  return found == switch_keys.end() ? std::nullopt
                                    : std::optional(every<Switch>[found - switch_keys.begin()]);
}

std::optional<List> list_with_key(std::string_view key) {
  const auto* const found = std::ranges::find(list_keys, key);
  return found == list_keys.end() ? std::nullopt : std::optional(every<List>[found - list_keys.begin()]);
}

bool is_key_group(std::string_view key) { return std::ranges::count(group_keys, key) > 0; }

std::optional<UnusedKey> unused_key(std::string_view group, std::string_view name) {
  using Why = UnusedKey::Why;
  UnusedKey unused{Why::unknown,
                   on_one_line(group.empty() ? std::string(name) : fmt::format("{}.{}", group, name))};
  const std::string_view own_name = last_name(name);
  const auto* const former =
      std::ranges::find(former_names, own_name, &decltype(former_names)::value_type::first);
  if (own_name == name && std::ranges::count(unmodelled_keys, unused.key) > 0) {
    unused.why = Why::not_modelled;
  } else if (name == "overridable") {
    unused.why = Why::team_wrapper;
  } else if (former != former_names.end()) {
    unused.why = Why::former;
    unused.right_key = key_of(former->second);
  } else if (const auto real = real_key_like(own_name)) {
    unused.why = last_name(*real) == own_name ? Why::misplaced : Why::misspelt;
    unused.right_key = *real;
  }
  if (group.empty() && !meant_for_sandbox(unused)) return std::nullopt;
  return unused;
}

std::string to_text(const UnusedKey& unused) {
  using Why = UnusedKey::Why;
  const auto what = [&]() -> std::string {
    switch (unused.why) {
      case Why::former:
        return fmt::format("is a former key, which Copilot ignores; use `{}`", unused.right_key);
      case Why::misplaced:
        return unused.key == unused.right_key
                   ? "is written with dots, so Copilot ignores it; nest one object for each part"
                   : fmt::format("is misplaced, so Copilot ignores it; move it to `{}`", unused.right_key);
      case Why::misspelt:
        return fmt::format("is no key, so Copilot ignores it; did you mean `{}`?", unused.right_key);
      case Why::managed_only: return "is ignored in a user's file; set it in managed settings";
      case Why::team_wrapper:
        return "counts only in settings from the server, and is not modelled; check what it wraps as a file "
               "of its own";
      case Why::not_modelled: return "is a real key, but is not modelled: results leave out its effect";
      case Why::unknown: break;
    }
    return "is no known key, so Copilot ignores it; remove it";
  }();
  const std::string place = to_text(unused.location);
  return fmt::format("{}{}`{}` {}", place, place.empty() ? "" : ": ", unused.key, what);
}

}  // namespace sandcheck
