#include "sim/questions/auditor.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/explore/story.hpp"

namespace sandcheck::sim {
namespace {

/// Real files spell out a home as often as `~`. What the server does not deliver has a note of its own.
Scope scope_to_audit(const Overrides& overrides) {
  Scope scope(overrides);
  scope.any_home = true;
  scope.sources.resize(1);
  return scope;
}

std::string qualifier_of(const Header& header, const Header& named) {
  std::vector<std::string> differences;
  if (!named.profile && header.profile != observed_profile)
    differences.push_back(fmt::format("{} profile", profile_of(header).name));
  if (platform_of(header) != platform_of(named))
    differences.push_back(fmt::format("on {}", word(platform_of(header))));
  if (header.home != named.home) differences.push_back(fmt::format("if the home is {}", header.home.value()));
  if (header.workspace != named.workspace) {
    differences.push_back(
        fmt::format("started in {}", header.workspace == "~" ? "the home" : header.workspace.value()));
  }
  return differences.empty() ? "" : fmt::format(" ({})", fmt::join(differences, ", "));
}

}  // namespace

Witness told(Weakness weakness, Scenario scenario) {
  scenario.title = fmt::format("Witness of {}", word(weakness));
  return tell(std::move(scenario), 0, {});
}

Auditor::Auditor(const Configuration& configuration)
    : files_(&configuration), engine_(scope_to_audit(configuration.overrides)), reach_(engine_) {}

std::optional<Auditor::Shown> Auditor::show(const Aim& aim) {
  const std::optional<Opening> opening = reach_.opening(aim);
  if (!opening || opening->outcome != Outcome::allow) return std::nullopt;
  const Attempt attempt = reach_.attempt_at(*opening, aim);
  return Shown{attempt, reach_.scenario_of({&opening->group, 1}, {&attempt, 1})};
}

Scenario Auditor::trying(const std::string& profile, const Operation& operation) const {
  const Workplace& place = usual_place();
  return reach_.scenario_of(
      std::array{engine_.partition().class_of(operation, place.places)},
      std::array{
          Attempt{under_profile(place.header, profile), engine_.scope().sources.front(), {}, operation}});
}

void Auditor::report(Weakness weakness, const std::string& message, std::string fix, Scenario witness) {
  const std::string qualifier = qualifier_of(witness.header, files_->overrides.header);

  report({weakness, message + qualifier, std::move(fix), told(weakness, std::move(witness))});
}

void Auditor::report(AuditFinding finding) {
  const bool is_note = finding.id == Weakness::host_rules_advisory || finding.id == Weakness::grant_dropped ||
                       finding.id == Weakness::shared_cache_writable ||
                       (finding.id == Weakness::not_required && files_->managed_files.empty());
  finding.severity = is_note ? Severity::note : Severity::high;
  ++counts_[index_of(finding.id)];
  findings_.push_back(std::move(finding));
}

bool Auditor::has_plenty_of(Weakness weakness) const {
  constexpr std::size_t most_of_a_kind = 500;
  return counts_[index_of(weakness)] >= most_of_a_kind;
}

std::string Auditor::file_to_mend() const {
  if (!files_->managed_files.empty()) return files_->managed_files.front().path;
  return files_->user_file ? files_->user_file->path : "your settings";
}

std::string Auditor::setting_to(Switch key, bool on) const {
  return fmt::format("set `{}` to {} in {}", key_of(key), on, file_to_mend());
}

std::string Auditor::adding_to(List list, std::string_view what) const {
  return fmt::format("add {} to `{}` in {}", what, key_of(list), file_to_mend());
}

}  // namespace sandcheck::sim
