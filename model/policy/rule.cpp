#include "model/policy/rule.hpp"

#include <fmt/format.h>

namespace sandcheck::model {

const RuleFacts& facts_of(Rule rule) {
  using enum List;
  using enum Mark;
  using enum Rule;
  // clang-format off
  static constexpr auto table = table_of<RuleFacts>({
    {denied_entry,      documented, "the denied entry `{}` covers it", {denied}},
    {readwrite_entry,   documented, "the readwrite entry `{}` is the deepest that covers it", {readwrite}},
    {readonly_entry,    documented, "the readonly entry `{}` is the deepest that covers it", {readonly}},
    {temp_grant,        documented, "`{}` is always writable"},
    {system_grant,      documented, "`{}` is always readable, and nothing makes it writable"},
    {workspace_grant,   documented, "`workspace` is on, which makes `{}` writable", {}, Switch::workspace},
    {repository_grant,  documented, "`workspace` is on, which makes `{}` readable only", {}, Switch::workspace},
    {dev_tool_cache,    observed,   "`dev-tools` is on, which makes the cache `{}` writable", {}, Switch::dev_tools},
    {dev_tool_config,   observed,   "`dev-tools` is on, which makes `{}` readable only", {}, Switch::dev_tools},
    {no_grant,          documented, "no entry or automatic grant covers it"},
    {grant_in_denial,   observed,   "the grant `{}` lies inside a denied folder, and wins there", {readonly, readwrite}},
    {link_unreadable,   observed,   "the link `{}` on the way is not readable"},
    {link_denied,       assumed,    "the link `{}` is itself denied, and grants can win inside denials"},
    {rename_link,       assumed,    "it renames the link `{}`, or through it"},
    {rename_sheds_rule, assumed,    "it would move the entry `{}` away from its rule", {denied, readonly}},
    {rename_in_place,   assumed,    "both names are writable, in one folder, with no rule at or below either"},
    {rename_elsewhere,  assumed,    "it leaves its folder, or a grant or entry lies at or below one of its names"},
    {local_inseparable, documented, "Linux cannot control the local network apart from outbound for a spawned process", {}, Switch::local},
    {local_off,         documented, "`local` is off, and `{}` is a local host", {}, Switch::local},
    {outbound_off,      documented, "`outbound` is off, which closes the way to `{}`", {}, Switch::outbound},
    {no_host_rules,     documented, "the network is on, and no host rule is in force", {}, Switch::outbound},
    {proxy_advisory,    documented, "on Windows, host rules bind only programs that honour the proxy", {allowed_hosts, blocked_hosts}},
    {proxy_enforced,    documented, "host rules are in force, and their proxy is the only way out", {allowed_hosts, blocked_hosts}},
    {host_blocked,      documented, "the blocked-hosts entry `{}` matches it", {blocked_hosts}},
    {host_not_allowed,  documented, "an allowed-hosts list has no entry that matches `{}`", {allowed_hosts}},
    {host_admitted,     documented, "`{}` is not blocked, and matches each allowed-hosts list that has entries", {allowed_hosts}},
    {git_off,           documented, "`git` is off", {}, Switch::git},
    {gh_off,            documented, "`gh` is off", {}, Switch::gh},
    {token_masked,      documented, "a sandboxed command holds only a placeholder for the token"},
    {gh_cache,          observed,   "`dev-tools` is on, which makes the cache `{}` writable", {}, Switch::dev_tools},
    {linked_grant,      observed,   "the grant `{}` passes through a link, and decides under that name", {readonly, readwrite}},
    {stat_anywhere,     documented, "on macOS `stat` works everywhere but under a denial"},
    {missing_path,      assumed,    "the policy allows it, but there is nothing at `{}`"},
    {delete_link,       assumed,    "it deletes the link `{}`, and not what that leads to"},
    {holder_not_writable, observed, "the folder that holds `{}` is not writable"},
    {rule_at_name,      observed,   "`{}` has a rule of its own, which may pin it in place"},
    {no_sandbox_starts, observed,   "no sandbox starts under this policy: {}"},
    {loopback_private,  observed,   "the sandbox has a loopback of its own, and only the proxy leads to the machine's"},
    {lan_by_outbound,   observed,   "on Linux a command reaches the local network whenever `outbound` is on", {}, Switch::outbound},
    {lan_behind_proxy,  observed,   "host rules are in force, and their proxy refuses the local network", {allowed_hosts, blocked_hosts}},
    {no_ipv6_route,     observed,   "the sandbox has no IPv6 route, and no proxy without host rules"},
    {token_unmasked,    observed,   "an exported token is masked only for a shell, and only while `gh` is on", {}, Switch::gh},
    {not_lent,          observed,   "the credentials are lent only to a shell command that uses the proxy"},
    {needs_local,       documented, "on Windows `git` and `gh` need `local` on", {}, Switch::local}});
  // clang-format on
  return table[index_of(rule)];
}

std::string to_text(const Verdict& verdict) {
  return fmt::format(fmt::runtime(facts_of(verdict.rule).clause), verdict.subject);
}

}  // namespace sandcheck::model
