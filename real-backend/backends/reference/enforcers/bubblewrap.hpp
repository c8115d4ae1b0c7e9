#pragma once

#include <memory>

#include "real-backend/backends/reference/enforcer.hpp"

namespace sandcheck::real {

/// Lowers a policy to mounts, and keeps each sandbox alive for later commands under the same ones.
std::unique_ptr<Enforcer> bubblewrap_enforcer(Stage& stage, std::string program);

/// Starts one sandbox, and returns the program's version. Throws Trouble.
std::string try_bubblewrap(Stage& stage, const std::string& program);

}  // namespace sandcheck::real
