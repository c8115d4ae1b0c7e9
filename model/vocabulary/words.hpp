#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sandcheck {

/// An enum whose values are words of the language. It names them, in order, in an overload of `words_of`.
template <class Enum>
concept Worded = requires(Enum value) { words_of(value); };

template <class... Texts>
constexpr std::array<std::string_view, sizeof...(Texts)> word_list(const Texts&... texts) {
  return {std::string_view(static_cast<const char*>(texts))...};
}

template <Worded Enum>
inline constexpr auto words = words_of(Enum{});

template <Worded Enum>
inline constexpr std::size_t count_of = words<Enum>.size();

template <class Enum>
constexpr std::size_t index_of(Enum value) {
  return static_cast<std::size_t>(value);
}

template <Worded Enum>
inline constexpr auto every = [] {
  std::array<Enum, count_of<Enum>> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<Enum>(i);
  return values;
}();

template <Worded Enum>
constexpr std::string_view word(Enum value) {
  return words<Enum>[index_of(value)];
}

constexpr std::string_view on_off(bool on) { return on ? "on" : "off"; }

/// Only ASCII letters change.
std::string in_lower_case(std::string_view text);

/// Keywords are ASCII, and ignore case.
bool same_word(std::string_view left, std::string_view right);

template <Worded Enum>
std::optional<Enum> from_word(std::string_view text) {
  for (const Enum value : every<Enum>) {
    if (same_word(word(value), text)) return value;
  }
  return std::nullopt;
}

/// The candidate that `text` is probably a slip for.
std::optional<std::string_view> closest_word(std::string_view text,
                                             std::span<const std::string_view> candidates);

/// The likely fix for an unknown word: "did you mean `x`?", or else the list of choices.
std::string suggestion(std::string_view text, std::span<const std::string_view> candidates);

/// None unless the whole text is digits, and their number fits.
template <std::unsigned_integral Number>
std::optional<Number> number_from(std::string_view text) {
  Number number = 0;
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

/// "1 step", "2,112 states".
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

}  // namespace sandcheck
