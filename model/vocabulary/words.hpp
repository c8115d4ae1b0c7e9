#pragma once

#include <algorithm>
#include <array>
#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sandcheck {

/// Declares an enum whose values are words. Each is spelt as it is named, with dashes, unless an overload of
/// `words_of` follows.
#define SANDCHECK_WORDS(Enum, ...) BOOST_DEFINE_FIXED_ENUM_CLASS(Enum, std::uint8_t, __VA_ARGS__)

template <class Enum>
concept Worded =
    boost::describe::has_describe_enumerators<Enum>::value || requires(Enum value) { words_of(value); };

template <class... Texts>
constexpr std::array<std::string_view, sizeof...(Texts)> word_list(const Texts&... texts) {
  return {std::string_view(static_cast<const char*>(texts))...};
}

template <class Enum>
constexpr std::size_t index_of(Enum value) {
  return static_cast<std::size_t>(value);
}

template <class Enumerator>
inline constexpr auto dashed_name = [] {
  constexpr std::string_view name = Enumerator::name;
  std::array<char, name.size()> dashed{};
  std::ranges::replace_copy(name, dashed.begin(), '_', '-');
  return dashed;
}();

/// The dashed names of an enum's values, with other words for some.
template <class Enum>
constexpr auto names_but(std::initializer_list<std::pair<Enum, std::string_view>> exceptions) {
  auto names = []<template <class...> class Pack, class... Each>(Pack<Each...> /*all*/) {
    return std::array{std::string_view(dashed_name<Each>.data(), dashed_name<Each>.size())...};
  }(boost::describe::describe_enumerators<Enum>());
  for (const auto& [value, text] : exceptions) names[index_of(value)] = text;
  return names;
}

/// A table that `index_of` looks up. It compiles only if each value of the enum is the `id` of one row.
template <class Row>
constexpr auto table_of(std::initializer_list<Row> rows) {
  std::array<Row, names_but<decltype(Row::id)>({}).size()> table{};
  for (const Row& row : rows) {
    if (std::ranges::count(rows, row.id, &Row::id) != 1 || rows.size() != table.size()) {
      throw std::logic_error("each value of the enum needs one row");
    }
    table[index_of(row.id)] = row;
  }
  return table;
}

template <Worded Enum>
inline constexpr auto words = [] {
  if constexpr (requires { words_of(Enum{}); }) {
    return words_of(Enum{});
  } else {
    return names_but<Enum>({});
  }
}();

template <Worded Enum>
inline constexpr std::size_t count_of = words<Enum>.size();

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
