#include <algorithm>

#include "model/policy/policy.hpp"

namespace sandcheck::model {
namespace {

Verdict host_rule_verdict(const Policy& policy, const Host& host) {
  for (const Host& entry : policy.blocked_hosts) {
    if (matches(entry, List::blocked_hosts, host)) return {Outcome::deny, Rule::host_blocked, entry.text};
  }
  for (const Side side : every<Side>) {
    const std::vector<Host>& allowed = policy.allowed_hosts[index_of(side)];
    const bool admitted = allowed.empty() ||
                          (side == Side::project && policy.is_on(Switch::outbound) && is_own_machine(host)) ||
                          std::ranges::any_of(allowed, [&](const Host& entry) {
                            return matches(entry, List::allowed_hosts, host);
                          });
    if (!admitted) return {Outcome::deny, Rule::host_not_allowed, host.text};
  }
  return {Outcome::allow, Rule::host_admitted, host.text};
}

/// With the network on.
Verdict way_out_verdict(const Policy& policy, const Request& request, const Site& site) {
  if (!policy.has_host_rules()) return {Outcome::allow, Rule::no_host_rules};
  if (request.caller == Caller::no_proxy) {
    return site.places.platform() == Platform::windows ? Verdict{Outcome::allow, Rule::proxy_advisory}
                                                       : Verdict{Outcome::deny, Rule::proxy_enforced};
  }
  return host_rule_verdict(policy, request.host);
}

bool holds_real_token(const Policy& policy, Caller caller, const Options& options) {
  return options.has("token-mask shell-with-gh") && is_spawned(caller) &&
         (!is_shell(caller) || !policy.is_on(Switch::gh));
}

/// None if the credentials are at hand, or not needed.
std::optional<Verdict> credential_verdict(const Policy& policy, const Request& request, const Site& site) {
  using enum Outcome;
  if (request.action == Action::connect) return std::nullopt;
  const bool has_token = holds_real_token(policy, request.caller, site.options);
  if (request.action == Action::token)
    return has_token ? Verdict{allow, Rule::token_unmasked} : Verdict{deny, Rule::token_masked};
  if (request.action == Action::gh && has_token) return std::nullopt;
  if (request.action == Action::git && !policy.is_on(Switch::git)) return Verdict{deny, Rule::git_off};
  if (request.action == Action::gh && !policy.is_on(Switch::gh)) return Verdict{deny, Rule::gh_off};
  if (!is_spawned(request.caller)) return std::nullopt;
  if (site.options.has("lent-credentials shell") && request.caller != Caller::shell)
    return Verdict{deny, Rule::not_lent};
  if (site.places.platform() == Platform::windows && !policy.is_on(Switch::local))
    return Verdict{deny, Rule::needs_local};
  return std::nullopt;
}

/// What the platform's sandbox decides for a process of its own, whatever the switch of its host says.
std::optional<Verdict> process_verdict(const Policy& policy, const Request& request, const Site& site) {
  using enum Outcome;
  const Options& options = site.options;
  const Host& host = request.host;
  const bool outbound = policy.is_on(Switch::outbound);
  const bool is_this_machine = request.host_is_local && is_loopback(host);
  const bool is_private = is_this_machine && options.has("loopback private");
  const bool is_lan = request.host_is_local && !is_this_machine && options.has("lan by-outbound");
  if (!outbound && (is_private || is_lan || (is_this_machine && site.places.platform() == Platform::macos)))
    return Verdict{deny, Rule::outbound_off, host.text};
  if (policy.has_host_rules()) {
    if (is_lan) return Verdict{deny, Rule::lan_behind_proxy};
  } else if (is_private) {
    return Verdict{deny, Rule::loopback_private};
  } else if (outbound && host.block && !host.block->is_v4() && options.has("ipv6 proxy-only")) {
    return Verdict{deny, Rule::no_ipv6_route};
  } else if (is_lan) {
    return Verdict{allow, Rule::lan_by_outbound};
  }
  const bool is_inseparable = site.places.platform() == Platform::linux_os && request.host_is_local &&
                              !is_private && outbound != policy.is_on(Switch::local);
  if (!is_inseparable) return std::nullopt;
  // Whichever switch prevails, it opens nothing that the host rules close.
  const Verdict ruled = way_out_verdict(policy, request, site);
  return ruled.outcome == deny ? ruled : Verdict{unspecified, Rule::local_inseparable};
}

}  // namespace

Verdict network_verdict(const Policy& policy, const Request& request, const Site& site) {
  using enum Outcome;
  if (const auto verdict = credential_verdict(policy, request, site)) return *verdict;
  if (const auto verdict = is_spawned(request.caller) ? process_verdict(policy, request, site) : std::nullopt)
    return *verdict;
  if (request.host_is_local && !policy.is_on(Switch::local))
    return {deny, Rule::local_off, request.host.text};
  if (!request.host_is_local && !policy.is_on(Switch::outbound))
    return {deny, Rule::outbound_off, request.host.text};
  return way_out_verdict(policy, request, site);
}

}  // namespace sandcheck::model
