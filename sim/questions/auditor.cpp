#include "sim/questions/auditor.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "model/policy/reading.hpp"
#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "sim/check/check.hpp"

namespace sandcheck::sim {
namespace {

std::vector<Header> designs_to_audit(const Overrides& overrides) {
  const auto& [named, files] = overrides;
  std::vector<Header> sites = sites_for(named, {&files, 1});
  for (const Header& site : std::vector(sites)) {
    if (named.home || site.workspace != named.workspace) continue;
    for (std::string& home : homes_opened_by(files, Places(site)))
      sites.emplace_back(site).home = std::move(home);
  }
  std::vector<Header> designs = designs_at(sites, named);
  std::ranges::stable_sort(designs, {}, platform_of);
  return designs;
}

std::string qualifier_of(const Header& header, const Header& named) {
  std::vector<std::string> differences;
  if (header.profile != named.profile)
    differences.push_back(fmt::format("{} profile", profile_of(header).name));
  if (platform_of(header) != platform_of(named))
    differences.push_back(fmt::format("on {}", word(platform_of(header))));
  if (header.home != named.home) differences.push_back(fmt::format("if the home is {}", header.home.value()));
  if (header.workspace != named.workspace) differences.emplace_back("started in the home");
  if (header.options != named.options) differences.emplace_back("as observed on Copilot CLI");
  return differences.empty() ? "" : fmt::format(" ({})", fmt::join(differences, ", "));
}

OperationClass class_around(const std::vector<Operation>& probes, const Settings& settings,
                            const model::Site& site) {
  OperationClass group;
  for (const Operation& probe : probes) {
    const model::Request request(probe, site);
    const auto bears = [&](List list, const std::string& entry) {
      return holds_paths(list) ? covers(site.places.full_path(entry), request.path.end)
                               : matches(model::Host(entry), list, request.host);
    };
    for (const List list : touches_files(probe.action) ? std::span<const List>(path_lists) : host_lists) {
      for (const std::string& entry : settings.entries(list)) {
        if (bears(list, entry)) group.entries.emplace_back(list, entry);
      }
    }
  }
  return group;
}

/// The part of one side's settings that can affect the probes: a witness is easier to read without the rest.
std::shared_ptr<const Settings> part_bearing_on(const std::vector<Operation>& probes,
                                                const Settings& settings, Side side,
                                                const model::Site& site) {
  const OperationClass group = class_around(probes, settings, site);
  const bool uses_network = !std::ranges::all_of(probes, touches_files, &Operation::action);
  Settings part = narrowed(settings, {&group, 1}, site);
  if (model::is_void(part, site.options) || site.options.has("hidden-cwd fails"))
    return std::make_shared<const Settings>(std::move(part));
  for (const List list : every<List>) {
    const bool counts_by_being_set =
        holds_paths(list) ? side == Side::managed && list != List::denied : uses_network;
    if (counts_by_being_set) continue;
    part.unset(list);
    for (const auto& [holder, entry] : group.entries) {
      if (holder == list) part.add(list, entry);
    }
  }
  return std::make_shared<const Settings>(std::move(part));
}

}  // namespace

bool Circumstance::allows(const Operation& operation) const {
  return verdict(policy, model::Request(operation, site), site).outcome == Outcome::allow;
}

Question while_sandboxed(Weakness weakness, std::vector<Operation> operations, std::vector<Step> setup) {
  std::string condition = "status is sandboxed";
  for (const Operation& operation : operations) condition += " and can " + to_text(operation);
  return {weakness, std::move(condition), std::move(operations), std::move(setup)};
}

Question stopped_by_sandbox(Weakness weakness, const Operation& operation) {
  return {weakness, "status is sandboxed and not can " + to_text(operation), {operation}};
}

std::string some_host_in(const model::Host& entry) { return host_matching(entry.name, "paste.example"); }

Auditor::Auditor(const Configuration& configuration) : files_(&configuration) {
  const Header& named = configuration.overrides.header;
  for (const Header& header : designs_to_audit(configuration.overrides)) {
    const model::Site site(header);
    circumstances_.push_back(
        {header, site, policy_as_read(user(), managed(), site), qualifier_of(header, named)});
  }
}

std::optional<Witness> Auditor::ask(const Circumstance& circumstance, const Question& question) const {
  const Preload preload{part_bearing_on(question.probes, user(), Side::project, circumstance.site),
                        part_bearing_on(question.probes, managed(), Side::managed, circumstance.site)};
  // Only an `after` claim can speak of a step, and it is refuted where a `sometimes` is met.
  const std::string claim =
      question.right_after_start
          ? fmt::format(R"(after "{}" start: not ({}))", word(question.weakness), question.condition)
          : fmt::format(R"(sometimes "{}": {})", word(question.weakness), question.condition);
  Universe universe = parse_universe(claim, {.overrides = {circumstance.header, preload}});
  universe.sessions = 1;
  universe.probes = question.probes;
  universe.setup.append(question.setup);

  CheckResult result = check({&universe, 1}, {.only_claims = true});
  if (!result.complete)
    throw std::runtime_error(fmt::format("the search for {} was cut short", word(question.weakness)));
  std::optional<Witness>& witness = result.properties.front().witness;
  if (witness) {
    witness->scenario.replace(0, witness->scenario.find('\n'),
                              fmt::format("scenario Witness of {}", word(question.weakness)));
  }
  return std::move(witness);
}

bool Auditor::report_if(const Circumstance& circumstance, const Question& question,
                        const std::string& message, std::string fix) {
  auto witness = ask(circumstance, question);
  if (!witness) return false;
  report({question.weakness, message + circumstance.qualifier, std::move(fix), std::move(witness)});
  return true;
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
