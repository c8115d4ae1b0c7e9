#include "real-backend/backends/reference/policy.hpp"

#include <algorithm>
#include <array>

#include "model/vocabulary/address.hpp"
#include "real-backend/lab/local_hosts.hpp"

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

}  // namespace

bool any_sets(const ManagedLayers& layers, Switch key, bool on) {
  return std::ranges::any_of(layers, [&](const auto& layer) { return layer->get(key) == on; });
}

bool caps_admit(const ManagedLayers& layers, List list, std::string_view entry, const Options& options) {
  if (list == List::readonly && options.has("managed-readonly ignored")) return true;
  return std::ranges::all_of(
      layers, [&](const auto& layer) { return !layer->is_set(list) || layer->contains(list, entry); });
}

HostPolicy::HostPolicy(const Settings& held, const ManagedLayers& managed, const Options& options)
    : merged_(held), managed_(managed), lan_follows_outbound_(options.has("lan by-outbound")) {
  for (const Switch key : {Switch::sandbox, Switch::fail_closed, Switch::mcp, Switch::lsp}) {
    if (any_sets(managed, key, true)) merged_.set(key, true);
  }
  for (const Switch key : {Switch::bypass, Switch::workspace, Switch::dev_tools, Switch::outbound,
                           Switch::local, Switch::git, Switch::gh}) {
    if (any_sets(managed, key, false)) merged_.set(key, false);
  }
  for (const auto& layer : managed) {
    for (const List list : {List::denied, List::blocked_hosts}) {
      for (const std::string& entry : layer->entries(list)) merged_.add(list, entry);
    }
  }
  for (const List list : {List::readwrite, List::readonly}) {
    for (const std::string& entry : held.entries(list)) {
      if (!caps_admit(managed, list, entry, options)) merged_.remove(list, entry);
    }
  }
}

Settings HostPolicy::flattened() const {
  Settings flat = merged_;
  for (const Switch key : every<Switch>) flat.set(key, is_on(key));
  for (const Switch key : {Switch::sandbox, Switch::fail_closed}) flat.set(key, std::nullopt);
  std::vector<Patterns> lists{entries(List::allowed_hosts)};
  for (const auto& layer : managed_) lists.push_back(layer->entries(List::allowed_hosts));
  std::erase_if(lists, std::ranges::empty);
  flat.unset(List::allowed_hosts);
  for (const Patterns list : lists) {
    for (const std::string& entry : list) {
      const std::string name = plain_host(entry);
      if (std::ranges::all_of(lists, [&](Patterns other) { return any_pattern_names(other, name); }))
        flat.add(List::allowed_hosts, name);
    }
  }
  if (!lists.empty() && !flat.is_set(List::allowed_hosts)) flat.add(List::blocked_hosts, "*");
  if (flat.contains(List::blocked_hosts, "*")) flat.unset(List::allowed_hosts);
  for (const List list : every<List>) {
    if (flat.entries(list).empty()) flat.unset(list);
  }
  return flat;
}

bool HostPolicy::has_host_rules() const {
  return !entries(List::allowed_hosts).empty() || !entries(List::blocked_hosts).empty() ||
         std::ranges::any_of(managed_,
                             [](const auto& layer) { return !layer->entries(List::allowed_hosts).empty(); });
}

bool HostPolicy::lets_relay(std::string_view host) const {
  if (lan_follows_outbound_ && is_on_local_network(host) && !is_loopback_host(host)) return !has_host_rules();
  return lets_connect(host);
}

bool HostPolicy::lets_connect(std::string_view host) const {
  static const std::array<std::string, 3> this_machine{"localhost", "127.0.0.1", "::1"};
  const std::string name = plain_host(host);
  if (!is_on(is_on_local_network(name) ? Switch::local : Switch::outbound)) return false;
  if (any_pattern_names(entries(List::blocked_hosts), name, true)) return false;
  const auto admits = [&](Patterns allowed) { return allowed.empty() || any_pattern_names(allowed, name); };
  return std::ranges::all_of(
             managed_, [&](const auto& layer) { return admits(layer->entries(List::allowed_hosts)); }) &&
         (admits(entries(List::allowed_hosts)) ||
          (is_on(Switch::outbound) && any_pattern_names(this_machine, name)));
}

}  // namespace sandcheck::real
