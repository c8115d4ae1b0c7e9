#pragma once

#include "model/vocabulary/address.hpp"

namespace sandcheck::real {

// The loopback interface of the lab's own network namespace. These throw std::system_error.

void raise_loopback();
/// Makes it answer for this one address. False if the kernel lacks that family of addresses.
bool add_loopback_address(const AddressBlock& block);

}  // namespace sandcheck::real
