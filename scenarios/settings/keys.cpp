#include "scenarios/settings/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "scenarios/text/text_file.hpp"

namespace sandcheck {
namespace {

/// A key that Copilot honours, and the model leaves out.
struct UnmodelledKey {
  std::string_view key;
  bool needs_object = false;
  bool is_users_alone = false;  ///< in a managed file, Copilot CLI was seen to ignore it
};

constexpr std::array<UnmodelledKey, 7> unmodelled_keys{
    {{"sandbox.credentials.envVars", true, true},
     {"sandbox.sandboxExtensions", false, true},
     {"sandbox.learningMode"},
     {"sandbox.userPolicy.network.proxy", true},
     {"sandbox.userPolicy.seatbelt", true},
     {"sandbox.userPolicy.experimental", true},
     {"sandbox.userPolicy.filesystem.clearPolicyOnExit", false, true}}};

/// Each key, and then each group that holds one.
const std::vector<std::string_view>& real_keys() {
  static const std::vector keys = [] {
    std::vector<std::string_view> all;
    for (const SwitchFacts& row : switch_table) all.push_back(row.key);
    for (const ListFacts& row : list_table) all.push_back(row.key);
    for (const UnmodelledKey& row : unmodelled_keys) all.push_back(row.key);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const std::string_view group = all[i].substr(0, all[i].rfind('.'));
      if (std::ranges::count(all, group) == 0) all.push_back(group);
    }
    return all;
  }();
  return keys;
}

template <class Row, std::size_t Rows>
auto id_with_key(const std::array<Row, Rows>& table, std::string_view key) {
  const auto* const found = std::ranges::find(table, key, &Row::key);
  return found == table.end() ? std::nullopt : std::optional(found->id);
}

std::string_view last_name(std::string_view key) { return key.substr(key.rfind('.') + 1); }

/// The real key whose own name is `name`, or nearly.
std::optional<std::string_view> real_key_like(std::string_view name) {
  const std::vector<std::string_view>& keys = real_keys();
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

std::optional<Switch> switch_with_key(std::string_view key) { return id_with_key(switch_table, key); }

std::optional<List> list_with_key(std::string_view key) { return id_with_key(list_table, key); }

bool is_key_group(std::string_view key) {
  return std::ranges::any_of(real_keys(), [&](std::string_view real) {
    return real.starts_with(key) && real.substr(key.size()).starts_with('.');
  });
}

bool needs_object(std::string_view key) {
  const auto* const found = std::ranges::find(unmodelled_keys, key, &UnmodelledKey::key);
  return found != unmodelled_keys.end() && found->needs_object;
}

std::optional<UnusedKey> unused_key(std::string_view group, std::string_view name, Side side) {
  using Why = UnusedKey::Why;
  UnusedKey unused{Why::unknown,
                   on_one_line(group.empty() ? std::string(name) : fmt::format("{}.{}", group, name))};
  const std::string_view own_name = last_name(name);
  const auto* const former = std::ranges::find(switch_table, own_name, &SwitchFacts::former_name);
  const auto* const unmodelled = std::ranges::find(unmodelled_keys, unused.key, &UnmodelledKey::key);
  if (own_name == name && unmodelled != unmodelled_keys.end()) {
    unused.why = side == Side::managed && unmodelled->is_users_alone ? Why::user_only : Why::not_modelled;
  } else if (name == "overridable") {
    unused.why = Why::team_wrapper;
  } else if (former != switch_table.end() && !own_name.empty()) {
    unused.why = Why::former;
    unused.right_key = former->key;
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
      case Why::user_only: return "is ignored in managed settings; remove it";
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
