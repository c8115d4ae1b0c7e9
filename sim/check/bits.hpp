#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace sandcheck::sim {

// Sets as spans of words. They are slices of large flat arrays, which no bitset class can be.

using Word = std::uint64_t;
using Bits = std::span<Word>;
using ConstBits = std::span<const Word>;

inline constexpr std::size_t word_bits = 64;

constexpr std::size_t words_for(std::size_t bits) { return (bits + word_bits - 1) / word_bits; }
constexpr Word bit_in_word(std::size_t bit) { return Word{1} << (bit % word_bits); }
constexpr void set_bit(Bits bits, std::size_t bit) { bits[bit / word_bits] |= bit_in_word(bit); }
constexpr bool has_bit(ConstBits bits, std::size_t bit) {
  return (bits[bit / word_bits] & bit_in_word(bit)) != 0;
}

constexpr void add_bits(Bits into, ConstBits more) {
  for (std::size_t i = 0; i < into.size(); ++i) into[i] |= more[i];
}

/// Visits the bits of the word at position `index` of a set.
template <class Visit>
constexpr void for_each_bit(Word word, std::size_t index, const Visit& visit) {
  for (; word != 0; word &= word - 1) visit((index * word_bits) + std::countr_zero(word));
}

template <class Visit>
constexpr void for_each_bit(ConstBits bits, const Visit& visit) {
  for (std::size_t i = 0; i < bits.size(); ++i) for_each_bit(bits[i], i, visit);
}

}  // namespace sandcheck::sim
