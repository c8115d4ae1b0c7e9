#pragma once

#include "model/vocabulary/words.hpp"

namespace sandcheck {

/// A point on which designs differ.
struct OptionFacts {
  std::string_view name;
  std::array<std::string_view, 4> choices;  ///< two or more
  std::string_view question;

  [[nodiscard]] constexpr std::span<const std::string_view> values() const {
    return {choices.begin(), std::ranges::find(choices, "")};
  }
};

// clang-format off
inline constexpr auto option_table = std::to_array<OptionFacts>({
    {"command-scope",       {"session", "saved"},   "Does /sandbox in a session also write the saved default?"},
    {"command-reloads",     {"no", "yes"},          "Does /sandbox on load the saved policy?"},
    {"choice-on-restart",   {"kept", "dropped"},    "Does a session's own on or off survive a restart?"},
    {"off-when-required",   {"refused", "opt-out"}, "What does /sandbox off do when the enterprise requires the sandbox?"},
    {"broken-host",         {"fail", "decline"},    "What happens on a host that cannot sandbox?"},
    {"workspace-grant",     {"whole", "cwd"},       "What is writable when the working directory is a subfolder?"},
    {"default-on-restart",  {"reread", "kept"},     "Does a restart follow a changed default?"},
    {"ban-revokes-opt-out", {"yes", "no"},          "Does a new ban on bypass end an existing opt-out?"},
    {"grant-in-deny",       {"denied", "granted"},  "Who wins when a grant lies inside a denied folder?"},
    {"managed-readonly",    {"filters", "ignored"}, "Does a managed read-only list drop the user's read-only entries?"}});
// clang-format on

/// A row of the table.
enum class Option : std::uint8_t {};

constexpr const OptionFacts& facts_of(Option option) { return option_table[index_of(option)]; }

constexpr auto words_of(Option /*tag*/) {
  std::array<std::string_view, option_table.size()> names;
  std::ranges::transform(option_table, names.begin(), &OptionFacts::name);
  return names;
}

/// One value of one option.
struct OptionValue {
  constexpr OptionValue(Option of, std::size_t number)
      : option(of), index(static_cast<std::uint8_t>(number)) {}
  /// From a text such as "grant-in-deny granted". One that the table lacks does not compile.
  consteval OptionValue(const char* literal) {
    const std::string_view text = literal;
    option = every<Option>.at(std::ranges::find(words<Option>, text.substr(0, text.find(' '))) -
                              words<Option>.begin());
    while (facts_of(option).choices.at(index) != text.substr(text.find(' ') + 1)) ++index;
  }

  [[nodiscard]] constexpr std::string_view value() const { return facts_of(option).choices[index]; }
  auto operator<=>(const OptionValue&) const = default;

  Option option{};
  std::uint8_t index = 0;
};

/// "grant-in-deny granted".
inline std::string to_text(OptionValue one) {
  return std::string(word(one.option)).append(" ").append(one.value());
}

/// The design under study: a value for each option.
class Options {
 public:
  [[nodiscard]] constexpr bool has(OptionValue one) const {
    return indices_[index_of(one.option)] == one.index;
  }
  [[nodiscard]] constexpr OptionValue operator[](Option option) const {
    return {option, indices_[index_of(option)]};
  }
  constexpr void set(OptionValue one) { indices_[index_of(one.option)] = one.index; }
  bool operator==(const Options&) const = default;

 private:
  std::array<std::uint8_t, count_of<Option>> indices_{};
};

}  // namespace sandcheck
