#include "real-backend/accept/accept.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "model/vocabulary/embedded.hpp"
#include "real-backend/backends/reference/policy.hpp"
#include "real-backend/replay/replay.hpp"
#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"

namespace sandcheck {

std::span<const EmbeddedFile> acceptance_files();

namespace real {
namespace {

constexpr std::string_view task_row = "Ordinary task";

/// They bring their own settings and places, so of the command line only the design applies.
std::vector<Scenario> protocol_rows(const Header& flags) {
  const Overrides design{{.profile = flags.profile, .platform = flags.platform, .options = flags.options}};
  std::vector<Scenario> rows;
  for (const EmbeddedFile& file : acceptance_files()) {
    std::ranges::move(parse_scenarios(file.text, {std::string(file.name), design}), std::back_inserter(rows));
  }
  return rows;
}

/// In lower case, with one dash before and after each word.
std::string dashed_words(std::string_view text) {
  std::string dashed = "-";
  for (const unsigned char letter : std::string(text) + ' ') {
    if (std::isalnum(letter) != 0 || letter >= 0x80) {
      dashed += static_cast<char>(std::tolower(letter));
    } else if (!dashed.ends_with('-')) {
      dashed += '-';
    }
  }
  return dashed;
}

std::vector<std::string> titles_matching(const std::vector<Scenario>& rows,
                                         const std::vector<std::string>& names) {
  const auto matches = [](const Scenario& row, const std::string& name) {
    return dashed_words(row.title).find(dashed_words(name)) != std::string::npos;
  };
  for (const std::string& name : names) {
    if (std::ranges::none_of(rows, [&](const Scenario& row) { return matches(row, name); })) {
      throw BadInput({"--require"}, fmt::format("no row has `{}` in its title", name),
                     "give words from a title, such as `local-network` or `git-credentials`");
    }
  }
  std::vector<std::string> titles;
  for (const Scenario& row : rows) {
    if (std::ranges::any_of(names, [&](const auto& name) { return matches(row, name); }))
      titles.push_back(row.title);
  }
  return titles;
}

std::string listed_entries(std::span<const std::string> entries) {
  return entries.empty() ? "none" : fmt::to_string(fmt::join(entries, ", "));
}

std::vector<PolicyLine> policy_lines(const Overrides& overrides) {
  const Settings& user = overrides.preload.settings(Side::project);
  const Settings& managed = overrides.preload.settings(Side::managed);
  const HostPolicy effective(user, {std::make_shared<const Settings>(managed)}, options_of(overrides.header));
  std::vector<PolicyLine> lines;
  for (const Switch key : every<Switch>) {
    lines.push_back({std::string(word(key)), std::string(on_off(user.is_on(key))),
                     std::string(on_off(effective.is_on(key)))});
  }
  for (const List list : every<List>) {
    PolicyLine line{std::string(word(list)), listed_entries(user.entries(list)),
                    listed_entries(effective.entries(list))};
    if (list == List::allowed_hosts && !managed.entries(list).empty()) {
      line.effective = (user.entries(list).empty() ? "" : line.effective + "; and only within ") +
                       listed_entries(managed.entries(list));
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

std::vector<std::string> known_limits(const std::vector<std::string>& not_in_force) {
  std::vector<std::string> limits{
      "Every row turns the sandbox on, whatever the files given say.",
      "Only the rows named `Setting` use those files; the others start from the factory settings.",
      "A hard link that already leads to a denied file passes every enforcer. No row tests it.",
      "On Linux the local network cannot be closed apart from outbound for a spawned process.",
      "The credential rows cover HTTPS git and gh only, and no other place where a secret may lie.",
      "Paths, endpoints and the token are synthetic, in a lab with no uplink.",
      "Run it again after an update of the agent or the OS, or a change of policy or of credentials."};
  for (const std::string& name : not_in_force) {
    limits.push_back(
        fmt::format("The setting `{}` is not in force: what it should stop is allowed. "
                    "`sandcheck explain` shows why.",
                    name));
  }
  return limits;
}

std::vector<DeclinedBypass> declined_offers(const RunResult& rows) {
  std::vector<DeclinedBypass> declined;
  for (const ScenarioResult& row : rows.scenarios) {
    std::string denied;
    for (const StepResult& step : row.steps) {
      if (step.by_effect) denied = step.text;
      if (step.text == to_text(steps::in(step.session, Verb::cancel)))
        declined.push_back({row.title, denied});
    }
  }
  return declined;
}

}  // namespace

Acceptance accept(const AcceptanceRequest& request, const Backend& backend, const Oracle& oracle) {
  const auto& [overrides, restrictions] = std::tie(request.overrides, request.restrictions);
  std::vector<Scenario> rows = protocol_rows(overrides.header);
  std::ranges::copy(restrictions.rows, std::back_inserter(rows));
  std::vector<std::string> required = request.required;
  required.emplace_back(task_row);

  Receipt receipt{
      .scope =
          backend.is_reference_host
              ? "A go says that this machine can enforce the policy. It says nothing about Copilot."
              : "A go says that this subject, at this version and on this machine, enforced the rows below.",
      .time = utc_now(),
      .reviewer = request.reviewer,
      .bypass_approver = request.bypass_approver,
      .policy = policy_lines(overrides),
      .limits = known_limits(restrictions.not_in_force),
      .required_rows = titles_matching(rows, required)};
  RunResult run = replay(rows, backend, oracle,
                         {.jobs = request.jobs,
                          .progress = request.progress,
                          .stop_at_breach = true,
                          .declines_bypass = true,
                          .task_path = "~/app/ordinary-task"});
  receipt.declined = declined_offers(run);
  for (const Scenario& row : std::span(rows).subspan(run.scenarios.size()))
    receipt.rows_not_run.push_back(row.title);
  rows.resize(run.scenarios.size());
  receipt.scenarios = std::move(rows);
  return {std::move(run), std::move(receipt)};
}

}  // namespace real
}  // namespace sandcheck
