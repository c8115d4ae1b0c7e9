#pragma once

#include <string>

#include "real-backend/replay/backend.hpp"

namespace sandcheck::real {

/// An agent behind a shell command that speaks the adapter protocol. Each worker has its own process.
Backend adapter_backend(const std::string& command);

}  // namespace sandcheck::real
