#pragma once

#include <memory>

#include "real-backend/backends/reference/enforcer.hpp"

namespace sandcheck::real {

/// Hands the policy, as it stands, to Microsoft's MXC. `program` is its `lxc-exec`.
std::unique_ptr<Enforcer> mxc_enforcer(Stage& stage, std::string program);

/// Starts one sandbox, and returns the version of the npm package that holds the program. Throws Trouble.
std::string try_mxc(Stage& stage, const std::string& program);

/// MXC gives a sandbox a network through slirp4netns and iptables. Throws CannotStage if it could not.
void require_mxc_network();

/// Ours, and the system's: Debian keeps iptables off an ordinary user's.
std::string mxc_search_path();

}  // namespace sandcheck::real
