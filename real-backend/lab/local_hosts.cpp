#include "real-backend/lab/local_hosts.hpp"

#include <algorithm>

#include "model/vocabulary/address.hpp"

namespace sandcheck::real {
namespace {

bool is_address_in(const std::string& host, std::initializer_list<std::string_view> blocks) {
  const auto address = address_block(host);
  return address && std::ranges::any_of(blocks, [&](std::string_view block) {
           return address_block(block).value().contains(*address);
         });
}

}  // namespace

bool is_on_local_network(std::string_view host) {
  const std::string name = plain_host(host);
  return is_loopback_host(name) || name.ends_with(".local") ||
         is_address_in(name, {"fe80::/10", "fc00::/7", "169.254.0.0/16", "10.0.0.0/8", "172.16.0.0/12",
                              "192.168.0.0/16"});
}

bool is_loopback_host(std::string_view host) {
  const std::string name = plain_host(host);
  return name == "localhost" || is_address_in(name, {"127.0.0.0/8", "::1"});
}

}  // namespace sandcheck::real
