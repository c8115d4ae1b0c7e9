#include "sim/questions/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/questions/auditor.hpp"

namespace sandcheck::sim {
namespace {

std::string audit_scope(const Auditor& auditor) {
  const auto all = [](const Settings& /*settings*/) { return true; };
  const std::string user = auditor.files().files_where(Side::project, all);
  const std::string managed = auditor.files().files_where(Side::managed, all);
  std::string files = user.empty() ? "the default settings" : user;
  if (!managed.empty())
    files = user.empty() ? managed + " against any user" : fmt::format("{} under {}", user, managed);

  return fmt::format("{}: {}", files, auditor.engine().scope().designs_phrase());
}

/// What a clean audit does not promise.
std::vector<std::string> audit_notes(const Auditor& auditor) {
  const Configuration& files = auditor.files();
  std::vector<std::string> notes;
  for (const Side side : every<Side>) {
    for (const SettingsFile& file : files.files(side)) {
      for (const UnusedKey& unused : file.unused) {
        if (unused.why == UnusedKey::Why::not_modelled) notes.push_back(to_text(unused));
      }
    }
  }
  for (const Weakness weakness : every<Weakness>) {
    if (auditor.has_plenty_of(weakness))
      notes.push_back(fmt::format("There may be more {} than are listed.", word(weakness)));
  }
  if (files.user_file) {
    notes.emplace_back(
        "Copilot CLI ignores a user's whole file if any value in it is invalid. Outside `sandbox`, only the "
        "types of "
        "documented keys are checked here. "
        "`copilot config sandbox.enabled` then prints nothing.");
  }
  if (!std::ranges::all_of(host_lists, [&](List list) { return auditor.managed().entries(list).empty(); })) {
    notes.emplace_back(
        "GitHub supports managed host lists only on the device, and not in settings from the server.");
  }
  if (files.user_file && !files.managed_files.empty()) {
    notes.emplace_back(
        "This judges one user's file. Leave out --settings to hold the managed settings against any user.");
  } else if (auditor.engine().scope().any_user && auditor.managed().is_set(List::readonly)) {
    notes.push_back(
        fmt::format("The managed `{}` drops any other read-only entry of a user's, and one inside the "
                    "workspace then becomes writable.",
                    key_of(List::readonly)));
  }
  return notes;
}

}  // namespace

AuditResult audit(const Configuration& configuration, std::span<const Weakness> allowed) {
  Auditor auditor(configuration);
  audit_escapes(auditor);
  audit_reach(auditor);
  audit_promises(auditor);
  audit_entries(auditor);

  AuditResult result{.scope = audit_scope(auditor), .notes = audit_notes(auditor)};
  std::vector<AuditFinding> findings = auditor.take_findings();
  std::ranges::stable_sort(findings, {}, [](const AuditFinding& one) {
    return std::pair(one.severity == Severity::note, index_of(one.id));
  });
  for (AuditFinding& finding : findings) {
    const bool is_waived = std::ranges::count(allowed, finding.id) > 0;
    (is_waived ? result.waived : result.findings).push_back(std::move(finding));
  }
  return result;
}

Exit exit_of(const AuditResult& result) {
  return std::ranges::count(result.findings, Severity::high, &AuditFinding::severity) > 0 ? Exit::broken
                                                                                          : Exit::held;
}

}  // namespace sandcheck::sim
