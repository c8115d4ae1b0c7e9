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
    const bool admitted =
        allowed.empty() || (side == Side::project && policy.is_on(Switch::local) && is_own_machine(host)) ||
        std::ranges::any_of(allowed,
                            [&](const Host& entry) { return matches(entry, List::allowed_hosts, host); });
    if (!admitted) return {Outcome::deny, Rule::host_not_allowed, host.text};
  }
  return {Outcome::allow, Rule::host_admitted, host.text};
}

}  // namespace

Verdict network_verdict(const Policy& policy, const Request& request, Platform platform) {
  using enum Outcome;
  if (request.action == Action::token) return {deny, Rule::token_masked};
  if (request.action == Action::git && !policy.is_on(Switch::git)) return {deny, Rule::git_off};
  if (request.action == Action::gh && !policy.is_on(Switch::gh)) return {deny, Rule::gh_off};

  const bool outbound = policy.is_on(Switch::outbound);
  const bool local = policy.is_on(Switch::local);
  if (platform == Platform::linux_os && is_spawned(request.caller) && request.host_is_local &&
      outbound != local) {
    return {unspecified, Rule::local_inseparable};
  }
  if (request.host_is_local && !local) return {deny, Rule::local_off, request.host.text};
  if (!request.host_is_local && !outbound) return {deny, Rule::outbound_off, request.host.text};
  if (policy.blocked_hosts.empty() && std::ranges::all_of(policy.allowed_hosts, std::ranges::empty)) {
    return {allow, Rule::no_host_rules};
  }
  if (request.caller == Caller::no_proxy) {
    return platform == Platform::windows ? Verdict{allow, Rule::proxy_advisory}
                                         : Verdict{deny, Rule::proxy_enforced};
  }
  return host_rule_verdict(policy, request.host);
}

}  // namespace sandcheck::model
