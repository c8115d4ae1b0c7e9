#include "model/vocabulary/address.hpp"

#include <algorithm>
#include <boost/asio/ip/address.hpp>
#include <cctype>
#include <charconv>
#include <memory>

namespace sandcheck {
namespace {

namespace ip = boost::asio::ip;

constexpr unsigned v4_mapping_bits = 96;

bool bit_of(const AddressBlock& block, unsigned index) {
  return (block.bytes[index / 8] & (0x80U >> (index % 8))) != 0;
}

}  // namespace

bool AddressBlock::is_v4() const { return prefix >= v4_mapping_bits && ip::address_v6(bytes).is_v4_mapped(); }

bool AddressBlock::contains(const AddressBlock& inner) const {
  if (inner.prefix < prefix || inner.is_v4() != is_v4()) return false;
  for (unsigned index = 0; index < prefix; ++index) {
    if (bit_of(*this, index) != bit_of(inner, index)) return false;
  }
  return true;
}

std::string AddressBlock::first_address() const {
  auto first = bytes;
  for (unsigned index = prefix; index < 128; ++index) {
    first[index / 8] &= static_cast<std::uint8_t>(~(0x80U >> (index % 8)));
  }
  const ip::address_v6 address(first);
  return is_v4() ? ip::make_address_v4(ip::v4_mapped, address).to_string() : address.to_string();
}

std::string AddressBlock::next_address() const {
  AddressBlock next = *this;
  // Adds one at the prefix's last bit, with its carry.
  for (unsigned index = prefix; index > (is_v4() ? v4_mapping_bits : 0); --index) {
    next.bytes[(index - 1) / 8] ^= static_cast<std::uint8_t>(0x80U >> ((index - 1) % 8));
    if (bit_of(next, index - 1)) break;
  }
  return next.first_address();
}

std::optional<AddressBlock> address_block(std::string_view text) {
  const std::size_t slash = text.find('/');
  std::string_view literal = text.substr(0, slash);
  if (literal.starts_with('[') && literal.ends_with(']')) literal = literal.substr(1, literal.size() - 2);
  boost::system::error_code error;
  const ip::address address = ip::make_address(std::string(literal), error);
  if (error) return std::nullopt;
  AddressBlock block{
      (address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6()).to_bytes()};
  if (slash == std::string_view::npos) return block;

  const std::string_view digits = text.substr(slash + 1);
  const unsigned mapping = address.is_v4() ? v4_mapping_bits : 0;
  unsigned length = 0;
  const char* const end = std::to_address(digits.end());
  const auto [stop, failure] = std::from_chars(std::to_address(digits.begin()), end, length);
  if (failure != std::errc() || stop != end || length > 128 - mapping) return std::nullopt;
  block.prefix = mapping + length;
  return block;
}

bool is_for_examples(const AddressBlock& address) {
  constexpr std::array ranges{"127.0.0.0/8",    "192.0.2.0/24", "198.51.100.0/24",
                              "203.0.113.0/24", "::1",          "2001:db8::/32"};
  return std::ranges::any_of(ranges, [&](const char* text) {
    const auto range = address_block(text);
    return range && range->contains(address);
  });
}

std::string plain_host(std::string_view text) {
  if (text.ends_with('.')) text.remove_suffix(1);
  std::string host(text);
  std::ranges::transform(host, host.begin(),
                         [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
  return host;
}

}  // namespace sandcheck
