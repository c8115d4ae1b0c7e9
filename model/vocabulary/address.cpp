#include "model/vocabulary/address.hpp"

#include <algorithm>
#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v6.hpp>
#include "model/vocabulary/words.hpp"

namespace sandcheck {
namespace {

namespace ip = boost::asio::ip;

constexpr unsigned v4_mapping_bits = 96;

ip::address_v6 lowest_address(const AddressBlock& block, unsigned prefix) {
  return ip::network_v6(ip::address_v6(block.bytes), static_cast<unsigned short>(prefix)).network();
}

}  // namespace

bool AddressBlock::is_v4() const { return prefix >= v4_mapping_bits && ip::address_v6(bytes).is_v4_mapped(); }

bool AddressBlock::contains(const AddressBlock& inner) const {
  return inner.prefix >= prefix && inner.is_v4() == is_v4() &&
         lowest_address(inner, prefix) == lowest_address(*this, prefix);
}

std::string AddressBlock::first_address() const {
  const ip::address_v6 address = lowest_address(*this, prefix);
  return is_v4() ? ip::make_address_v4(ip::v4_mapped, address).to_string() : address.to_string();
}

std::string AddressBlock::next_address() const {
  AddressBlock next = *this;
  // Adds one at the prefix's last bit, with its carry.
  for (unsigned index = prefix; index > (is_v4() ? v4_mapping_bits : 0); --index) {
    const auto bit = static_cast<std::uint8_t>(0x80U >> ((index - 1) % 8));
    std::uint8_t& byte = next.bytes[(index - 1) / 8];
    byte ^= bit;
    if ((byte & bit) != 0) break;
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

  const unsigned mapping = address.is_v4() ? v4_mapping_bits : 0;
  const auto length = number_from<unsigned>(text.substr(slash + 1));
  if (!length || *length > 128 - mapping) return std::nullopt;
  block.prefix = mapping + *length;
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
  return in_lower_case(text);
}

bool is_rejected_host(std::string_view entry) {
  const std::string host = plain_host(entry);
  const std::string_view last = std::string_view(host).substr(host.rfind('.') + 1);
  const bool is_hexadecimal =
      last.starts_with("0x") && last.find_first_not_of("0123456789abcdef", 2) == std::string::npos;
  const bool ends_in_number = is_hexadecimal || last.find_first_not_of("0123456789") == std::string::npos;
  return host.find_first_of("/%") != std::string::npos || (ends_in_number && !address_block(host));
}

std::string host_matching(std::string_view pattern, std::string_view stranger) {
  if (const auto block = address_block(pattern)) return block->first_address();
  if (pattern == "*") return std::string(stranger);
  if (!pattern.starts_with('*')) return std::string(pattern);
  return std::string(stranger.substr(0, stranger.find('.'))).append(pattern.substr(1));
}

}  // namespace sandcheck
