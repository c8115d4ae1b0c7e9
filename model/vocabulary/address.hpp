#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sandcheck {

/// A CIDR block; one literal address is a block of full length. IPv4 is held in its IPv6-mapped form.
struct AddressBlock {
  std::array<std::uint8_t, 16> bytes{};
  unsigned prefix = 128;

  [[nodiscard]] bool is_v4() const;
  /// A block of one family holds no address of the other.
  [[nodiscard]] bool contains(const AddressBlock& inner) const;
  /// Its lowest address, as a literal.
  [[nodiscard]] std::string first_address() const;
  /// The address that follows its highest.
  [[nodiscard]] std::string next_address() const;
};

/// Reads `192.0.2.1`, `192.0.2.0/24`, `2001:db8::/32` or `[::1]`; anything else is a name.
std::optional<AddressBlock> address_block(std::string_view text);

/// Whether it is loopback or reserved for documentation, and so belongs to nobody else.
bool is_for_examples(const AddressBlock& address);

/// A host name or pattern as it compares: in lower case, with no trailing dot.
std::string plain_host(std::string_view text);

/// A CIDR block, an IPv6 zone, or a name that ends in a number: Copilot CLI takes none of them for a host.
bool is_rejected_host(std::string_view entry);

/// A host that an entry of a host list matches. The name `stranger` fills in a `*`.
std::string host_matching(std::string_view pattern, std::string_view stranger);

}  // namespace sandcheck
