#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/vocabulary/address.hpp"
#include "model/vocabulary/settings.hpp"

namespace sandcheck::model {

/// A host, or an entry of a host list.
struct Host {
  Host() = default;
  explicit Host(std::string_view written);

  std::string text;  ///< as written
  std::string name;  ///< as it compares
  std::optional<AddressBlock> block;
};

/// The patterns of the local network.
std::span<const Host> local_hosts();
bool is_local(const Host& host);

/// `localhost`, or any loopback address.
bool is_loopback(const Host& host);

/// `localhost`, `127.0.0.1` or `::1`, which a user's allow list admits without naming them.
bool is_own_machine(const Host& host);

/// Whether an entry of `list` matches `host`. If `host` is a pattern, whether it matches all that `host`
/// does.
bool matches(const Host& entry, List list, const Host& host);

}  // namespace sandcheck::model
