#include "model/policy/host_index.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

namespace sandcheck::model {
namespace {

std::string key_of_block(AddressBlock block, unsigned prefix) {
  block.prefix = prefix;
  return block.first_address() + '/' + std::to_string(prefix);
}

}  // namespace

void HostIndex::add(const Entry& entry) {
  const Host& pattern = patterns_.emplace_back(entry.text);
  if (pattern.block) prefixes_.insert(pattern.block->prefix);
  by_key_[pattern.block ? key_of_block(*pattern.block, pattern.block->prefix) : pattern.name].emplace_back(
      &entry, patterns_.size() - 1);
}

/// Two patterns are disjoint or nested, so each stretch begins at a bound of one.
std::vector<std::string> HostIndex::representatives() const {
  std::vector<std::string> hosts{fresh_below("elsewhere.example"),
                                 "192.168.1.10",
                                 "localhost",
                                 fresh_below("local"),
                                 "203.0.113.7",
                                 "2001:db8::7",
                                 "127.0.0.1"};
  const auto add_bounds = [&](const Host& pattern) {
    if (pattern.block) {
      hosts.insert(hosts.end(), {pattern.block->first_address(), pattern.block->next_address()});
    } else if (pattern.name != "*") {
      const std::string name = pattern.name.substr(pattern.name.starts_with("*.") ? 2 : 0);
      hosts.insert(hosts.end(), {name, fresh_below(name)});
    }
  };
  std::ranges::for_each(patterns_, add_bounds);
  std::ranges::for_each(local_hosts(), add_bounds);
  std::ranges::for_each(std::array{Host("127.0.0.1"), Host("0.0.0.0"), Host("::")}, add_bounds);
  boost::unordered_flat_set<std::string> seen;
  // `*.1` is a pattern, but `1` is no host.
  std::erase_if(hosts, [&](const std::string& host) {
    return !seen.insert(host).second ||
           (host.find_first_not_of("0123456789.") == std::string::npos && !address_block(host));
  });
  return hosts;
}

OperationClass HostIndex::class_of(Operation operation) const {
  if (operation.action == Action::token) operation.action = Action::gh;
  const Action action = operation.action;
  const Host host(action == Action::connect ? operation.target : facts_of(action).host);
  OperationClass group{std::move(operation), {Switch::outbound, Switch::local}};
  if (action != Action::connect) group.switches.push_back(action == Action::git ? Switch::git : Switch::gh);
  std::set<std::size_t> kinds;
  for (const std::string& key : keys_for(host)) {
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) continue;
    for (const auto& [entry, pattern] : found->second) {
      if (!matches(patterns_[pattern], entry->list, host)) continue;
      group.entries.push_back(entry);
      kinds.insert((2 * entry->kind()) + (is_rejected_host(entry->text) ? 1 : 0));
    }
  }
  group.shape = word(group.representative.action);
  for (const bool fact : {is_local(host), is_loopback(host), is_own_machine(host),
                          is_rejected_host(host.name), host.block && !host.block->is_v4()})
    group.shape += fact ? 'y' : 'n';
  for (const std::size_t kind : kinds) add_to_shape(group.shape, 'e', kind);
  return group;
}

std::string HostIndex::fresh_below(const std::string& domain) const {
  std::string host = "www." + domain;
  while (by_key_.contains(host)) host.insert(0, "w");
  return host;
}

/// Of all the patterns that could match.
std::vector<std::string> HostIndex::keys_for(const Host& host) const {
  std::vector<std::string> keys;
  if (host.block) {
    for (const unsigned prefix : prefixes_) keys.push_back(key_of_block(*host.block, prefix));
  } else {
    keys.push_back(host.name);
    for (auto dot = host.name.find('.'); dot != std::string::npos; dot = host.name.find('.', dot + 1))
      keys.insert(keys.end(), {'*' + host.name.substr(dot), host.name.substr(dot + 1)});
  }
  keys.emplace_back("*");
  return keys;
}

}  // namespace sandcheck::model
