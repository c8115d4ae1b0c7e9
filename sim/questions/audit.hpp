#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenarios/results/results.hpp"
#include "sim/explore/story.hpp"
#include "sim/questions/configuration.hpp"

namespace sandcheck::sim {

/// What `audit` looks for, from worst to least.
SANDCHECK_WORDS(Weakness, rejected_setting, sandbox_off, token_exfiltration, settings_writable,
                uncapped_grants, grant_in_deny, denial_renamed, locks_out, carve_out_dropped, not_required,
                bypass_allowed, fails_open, unsandboxed_servers, ignored_key, literal_pattern,
                no_host_allowlist, host_rules_advisory, grant_dropped, shared_cache_writable)

SANDCHECK_WORDS(Severity, high, note)

struct AuditFinding {
  Weakness id = Weakness::sandbox_off;
  std::string message;
  std::string fix;
  std::optional<Witness> witness;  ///< none for a slip in a file that no step can show
  Severity severity = Severity::high;
};

struct AuditResult {
  std::string scope;                   ///< the files, users, profiles and platforms that were judged
  std::vector<AuditFinding> findings;  ///< worst first
  std::vector<AuditFinding> waived;
  std::vector<std::string> notes;
};

/// Managed files with no user's file are held against the worst user.
AuditResult audit(const Configuration& configuration, std::span<const Weakness> allowed = {});

Exit exit_of(const AuditResult& result);

}  // namespace sandcheck::sim
