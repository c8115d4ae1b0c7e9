#include "real-backend/backends/reference/policy.hpp"

#include <algorithm>
#include <array>

#include "model/vocabulary/address.hpp"

namespace sandcheck::real {
namespace {

using Patterns = std::span<const std::string>;

bool pattern_names(const std::string& pattern, const std::string& host, bool with_subdomains) {
  if (pattern == "*") return true;
  const auto block = address_block(pattern);
  if (const auto literal = address_block(host)) return block && block->contains(*literal);
  if (block) return false;
  if (pattern.starts_with("*.")) return host.ends_with(pattern.substr(1));
  return host == pattern || (with_subdomains && host.ends_with('.' + pattern));
}

bool any_pattern_names(Patterns patterns, const std::string& host, bool with_subdomains = false) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return pattern_names(plain_host(pattern), host, with_subdomains);
  });
}

bool is_on_local_network(const std::string& host) {
  static const std::array<std::string, 10> local{
      "localhost", "*.local",        "127.0.0.0/8", "::1",           "fe80::/10",
      "fc00::/7",  "169.254.0.0/16", "10.0.0.0/8",  "172.16.0.0/12", "192.168.0.0/16"};
  return any_pattern_names(local, host);
}

}  // namespace

HostPolicy::HostPolicy(const Settings& held, const Settings& managed, const Options& options)
    : merged_(held),
      managed_allowed_hosts_(managed.entries(List::allowed_hosts).begin(),
                             managed.entries(List::allowed_hosts).end()) {
  for (const Switch key : {Switch::sandbox, Switch::fail_closed, Switch::mcp, Switch::lsp}) {
    if (managed.get(key) == true) merged_.set(key, true);
  }
  for (const Switch key : {Switch::bypass, Switch::workspace, Switch::dev_tools, Switch::outbound,
                           Switch::local, Switch::git, Switch::gh}) {
    if (managed.get(key) == false) merged_.set(key, false);
  }
  for (const List list : {List::denied, List::blocked_hosts}) {
    for (const std::string& entry : managed.entries(list)) merged_.add(list, entry);
  }
  for (const List list : {List::readwrite, List::readonly}) {
    if (!managed.is_set(list) || (list == List::readonly && options.has("managed-readonly ignored")))
      continue;
    for (const std::string& entry : held.entries(list)) {
      if (!managed.contains(list, entry)) merged_.remove(list, entry);
    }
  }
}

bool HostPolicy::has_host_rules() const {
  return !entries(List::allowed_hosts).empty() || !entries(List::blocked_hosts).empty() ||
         !managed_allowed_hosts_.empty();
}

bool HostPolicy::lets_connect(std::string_view host) const {
  static const std::array<std::string, 3> this_machine{"localhost", "127.0.0.1", "::1"};
  const std::string name = plain_host(host);
  if (!is_on(is_on_local_network(name) ? Switch::local : Switch::outbound)) return false;
  if (any_pattern_names(entries(List::blocked_hosts), name, true)) return false;
  const auto admits = [&](Patterns allowed) { return allowed.empty() || any_pattern_names(allowed, name); };
  return admits(managed_allowed_hosts_) &&
         (admits(entries(List::allowed_hosts)) || any_pattern_names(this_machine, name));
}

}  // namespace sandcheck::real
