#pragma once

#include <string>
#include <string_view>

#include "model/vocabulary/outcome.hpp"
#include "model/vocabulary/settings.hpp"

namespace sandcheck::model {

/// The rules that can decide an operation under a policy.
SANDCHECK_WORDS(Rule, denied_entry, readwrite_entry, readonly_entry, temp_grant, system_grant,
                workspace_grant, repository_grant, dev_tool_cache, dev_tool_config, no_grant, grant_in_denial,
                link_unreadable, link_denied, rename_link, rename_sheds_rule, rename_in_place,
                rename_elsewhere, local_inseparable, local_off, outbound_off, no_host_rules, proxy_advisory,
                proxy_enforced, host_blocked, host_not_allowed, host_admitted, git_off, gh_off, token_masked,
                gh_cache, linked_grant, stat_anywhere, missing_path, delete_link, holder_not_writable,
                rule_at_name, no_sandbox_starts, loopback_private, lan_by_outbound, lan_behind_proxy,
                no_ipv6_route, token_unmasked, not_lent, needs_local)

struct RuleFacts {
  Rule id;
  Mark mark;
  std::string_view clause;                   ///< `{}` is the verdict's subject
  std::array<std::optional<List>, 2> lists;  ///< that may hold the entry behind it
  std::optional<Switch> setting;             ///< the switch that brings it into play
};

const RuleFacts& facts_of(Rule rule);

constexpr bool is_entry(Rule rule) {
  return rule == Rule::denied_entry || rule == Rule::readwrite_entry || rule == Rule::readonly_entry;
}

struct Verdict {
  Outcome outcome = Outcome::deny;  ///< `allow`, `deny`, `unspecified` or `unavailable`
  Rule rule = Rule::no_grant;
  std::string_view subject;  ///< the entry, link or host that decided; it points into the policy or request
};

/// The deciding rule as a clause, such as "the denied entry `/data/keys` covers it".
std::string to_text(const Verdict& verdict);

}  // namespace sandcheck::model
