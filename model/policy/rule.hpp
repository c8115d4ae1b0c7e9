#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/vocabulary/outcome.hpp"

namespace sandcheck::model {

/// The rules that can decide an operation under a policy.
enum class Rule : std::uint8_t {
  // Each entry and automatic grant is one of these.
  denied_entry,
  readwrite_entry,
  readonly_entry,
  temp_grant,
  system_grant,
  workspace_grant,
  repository_grant,
  dev_tool_cache,
  dev_tool_config,
  // Files.
  no_grant,
  grant_in_denial,
  link_unreadable,
  link_denied,
  rename_link,
  rename_sheds_rule,
  rename_in_place,
  rename_elsewhere,
  // Network and credentials.
  local_inseparable,
  local_off,
  outbound_off,
  no_host_rules,
  proxy_advisory,
  proxy_enforced,
  host_blocked,
  host_not_allowed,
  host_admitted,
  git_off,
  gh_off,
  token_masked
};
constexpr auto words_of(Rule /*tag*/) {
  return word_list("denied-entry", "readwrite-entry", "readonly-entry", "temp-grant", "system-grant",
                   "workspace-grant", "repository-grant", "dev-tool-cache", "dev-tool-config", "no-grant",
                   "grant-in-denial", "link-unreadable", "link-denied", "rename-link", "rename-sheds-rule",
                   "rename-in-place", "rename-elsewhere", "local-inseparable", "local-off", "outbound-off",
                   "no-host-rules", "proxy-advisory", "proxy-enforced", "host-blocked", "host-not-allowed",
                   "host-admitted", "git-off", "gh-off", "token-masked");
}

Mark mark_of(Rule rule);

struct Verdict {
  Outcome outcome = Outcome::deny;  ///< `allow`, `deny` or `unspecified`
  Rule rule = Rule::no_grant;
  std::string_view subject;  ///< the entry, link or host that decided; it points into the policy or request
};

/// The deciding rule as a clause, such as "the denied entry `/data/keys` covers it".
std::string to_text(const Verdict& verdict);

}  // namespace sandcheck::model
