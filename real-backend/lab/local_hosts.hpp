#pragma once

#include <string_view>

namespace sandcheck::real {

/// This machine counts as part of its local network.
bool is_on_local_network(std::string_view host);
bool is_loopback_host(std::string_view host);

}  // namespace sandcheck::real
