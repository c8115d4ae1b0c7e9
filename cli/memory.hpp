#pragma once

#include <cstdint>

namespace sandcheck::cli {

/// The bytes that this process can count on: the least of the machine's, its container's and its own limit.
std::uint64_t available_memory();

}  // namespace sandcheck::cli
