#include "model/policy/hosts.hpp"

#include <algorithm>
#include <array>

namespace sandcheck::model {
namespace {

bool is_subdomain(std::string_view name, std::string_view domain) {
  return name.size() > domain.size() && name.ends_with(domain) &&
         name[name.size() - domain.size() - 1] == '.';
}

bool any_admits(std::span<const Host> entries, const Host& host) {
  return std::ranges::any_of(entries,
                             [&](const Host& entry) { return matches(entry, List::allowed_hosts, host); });
}

}  // namespace

Host::Host(std::string_view written) : text(written), name(plain_host(written)), block(address_block(name)) {}

std::span<const Host> local_hosts() {
  static const std::array local{Host("localhost"),      Host("*.local"),    Host("127.0.0.0/8"),
                                Host("169.254.0.0/16"), Host("10.0.0.0/8"), Host("172.16.0.0/12"),
                                Host("192.168.0.0/16"), Host("::1"),        Host("fe80::/10"),
                                Host("fc00::/7")};
  return local;
}

bool is_local(const Host& host) { return any_admits(local_hosts(), host); }

bool is_loopback(const Host& host) {
  static const Host block("127.0.0.0/8");
  return is_own_machine(host) || matches(block, List::allowed_hosts, host);
}

bool is_own_machine(const Host& host) {
  static const std::array own{Host("localhost"), Host("127.0.0.1"), Host("::1")};
  return any_admits(own, host);
}

bool matches(const Host& entry, List list, const Host& host) {
  if (entry.name == "*") return true;
  if (entry.block || host.block) return entry.block && host.block && entry.block->contains(*host.block);
  if (entry.name.starts_with("*.")) return is_subdomain(host.name, std::string_view(entry.name).substr(2));
  return entry.name == host.name || (list == List::blocked_hosts && is_subdomain(host.name, entry.name));
}

}  // namespace sandcheck::model
