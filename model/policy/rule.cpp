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
    {link_unreadable,   documented, "the link `{}` on the way is not readable"},
    {link_denied,       assumed,    "the link `{}` is itself denied, and grants can win inside denials"},
    {rename_link,       assumed,    "it renames the link `{}`, or through it"},
    {rename_sheds_rule, assumed,    "it would move the entry `{}` away from its rule", {denied, readonly}},
    {rename_in_place,   assumed,    "both names are writable, in one folder, with no rule at or below either"},
    {rename_elsewhere,  assumed,    "it leaves its folder, or a grant or entry lies at or below one of its names"},
    {local_inseparable, documented, "Linux cannot control the local network apart from outbound for a spawned process", {}, Switch::local},
    {local_off,         documented, "`local` is off, and `{}` is a local host", {}, Switch::local},
    {outbound_off,      documented, "`outbound` is off, and `{}` is not a local host", {}, Switch::outbound},
    {no_host_rules,     documented, "the network is on, and no host rule is in force", {}, Switch::outbound},
    {proxy_advisory,    documented, "on Windows, host rules bind only programs that honour the proxy", {allowed_hosts, blocked_hosts}},
    {proxy_enforced,    documented, "host rules are in force, and their proxy is the only way out", {allowed_hosts, blocked_hosts}},
    {host_blocked,      documented, "the blocked-hosts entry `{}` matches it", {blocked_hosts}},
    {host_not_allowed,  documented, "an allowed-hosts list has no entry that matches `{}`", {allowed_hosts}},
    {host_admitted,     documented, "`{}` is not blocked, and matches each allowed-hosts list that has entries", {allowed_hosts}},
    {git_off,           documented, "`git` is off", {}, Switch::git},
    {gh_off,            documented, "`gh` is off", {}, Switch::gh},
    {token_masked,      documented, "a sandboxed command holds only a placeholder for the token"}});
  // clang-format on
  return table[index_of(rule)];
}

std::string to_text(const Verdict& verdict) {
  return fmt::format(fmt::runtime(facts_of(verdict.rule).clause), verdict.subject);
}

}  // namespace sandcheck::model
