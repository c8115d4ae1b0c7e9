#pragma once

#include <optional>
#include <string>

namespace sandcheck::real {

/// The sandboxes of MXC and Copilot get their network through this.
inline constexpr const char* tunnel_device = "/dev/net/tun";

/// How to get at the device, if this user cannot open it.
std::optional<std::string> tunnel_remedy(const std::string& device = tunnel_device);

/// The same, going by the error number of the attempt.
std::string tunnel_remedy_for(int error);

}  // namespace sandcheck::real
