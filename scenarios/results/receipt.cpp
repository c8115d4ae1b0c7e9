#include "scenarios/results/receipt.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

namespace sandcheck {

std::vector<std::string> reasons_against(const Receipt& receipt, const RunResult& rows) {
  std::vector<std::string> reasons;
  if (!receipt.broken_promises.empty())
    reasons.push_back(counted(receipt.broken_promises.size(), "promise") + " of the settings broken");
  const Totals totals = totals_of(rows);
  if (totals.fail > 0) reasons.push_back(counted(totals.fail, "row") + " failed");
  if (totals.inconclusive > 0) reasons.push_back(counted(totals.inconclusive, "row") + " inconclusive");
  for (const std::string& title : receipt.required_rows) {
    const auto is_named = [&](const ScenarioResult& row) { return row.title == title; };
    const auto is_unsupported = [&](const ScenarioResult& row) {
      return is_named(row) && row.label == Label::unsupported;
    };
    if (std::ranges::none_of(rows.scenarios, is_named)) {
      reasons.push_back(fmt::format("the required row `{}` did not run", title));
    } else if (std::ranges::any_of(rows.scenarios, is_unsupported)) {
      reasons.push_back(fmt::format("the required row `{}` is unsupported", title));
    }
  }
  if (!receipt.rows_not_run.empty())
    reasons.push_back(counted(receipt.rows_not_run.size(), "row") + " not run");
  if (rows.interrupted) reasons.emplace_back("the run was interrupted");
  if (reasons.empty() && totals.pass == 0) reasons.emplace_back("no row passed");
  return reasons;
}

std::string utc_now() { return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))); }

}  // namespace sandcheck
