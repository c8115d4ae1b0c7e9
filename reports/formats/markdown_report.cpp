#include "reports/formats/markdown_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/formats/markdown.hpp"
#include "reports/text/failures.hpp"
#include "reports/text/witness.hpp"

namespace sandcheck::reports {
namespace {

std::string heading_of(const Findings& findings) {
  const Headline headline = headline_of(findings);
  return fmt::format("# {}: {}\n\n", headline.verdict, markdown::text(headline.detail));
}

std::string section(std::string_view title, const std::string& body) {
  return fmt::format("## {}\n\n{}", title, body.empty() ? "None.\n\n" : body);
}

std::string properties_markdown(const CheckResult& check) {
  std::vector<markdown::Row> rows;
  std::string witnesses;
  for (const PropertyResult& property : check.properties) {
    rows.push_back({markdown::text(property.name), std::string(word(property.standing)),
                    markdown::text(property.claim)});
    if (!property.witness) continue;
    witnesses += fmt::format("### {}: {}\n\n{}", word(property.standing), markdown::text(property.name),
                             markdown::block(witness_text(*property.witness, 0)));
  }
  return markdown::table({"Property", "Result", "Claim"}, rows) + witnesses;
}

std::string failure_markdown(const Failure& failure) {
  std::vector<markdown::Row> rows;
  for (const StepResult* step : failed_steps(*failure.scenario)) {
    rows.push_back({markdown::cell_code(step->text), markdown::text(failure_of(*step))});
  }
  return fmt::format("### {}: {}\n\n({})\n\n{}{}", failure.kind, markdown::text(title_of(failure)),
                     markdown::text(remarks_on(failure)),
                     failure.mismatch != nullptr ? markdown::block(failure.mismatch->scenario) : "",
                     markdown::table({"Step", "What happened"}, rows));
}

std::string evidence_cell(const StepResult& step) {
  std::vector<std::string> lines;
  if (!step.reason.empty()) lines.push_back(markdown::text(step.reason));
  for (const Fact& fact : step.evidence ? summary_of(*step.evidence) : std::vector<Fact>()) {
    lines.push_back(fmt::format("{}: {}", fact.label, markdown::cell_code(fact.text)));
  }
  return fmt::to_string(fmt::join(lines, "<br>"));
}

std::string row_markdown(const ScenarioResult& row) {
  std::vector<markdown::Row> steps;
  for (const StepResult& step : row.steps) {
    steps.push_back({markdown::text(step.session), markdown::cell_code(step.text), to_text(step.expected),
                     step.observed ? to_text(*step.observed) : "", std::string(word(step.label)),
                     evidence_cell(step)});
  }
  return fmt::format(
      "### {}: {}\n\n{}", word(row.label), markdown::text(row.title),
      markdown::table({"Session", "Step", "Expected", "Observed", "Label", "Evidence"}, steps));
}

std::string rows_markdown(const Receipt& receipt, const RunResult& run) {
  std::vector<markdown::Row> rows;
  for (const ScenarioResult& row : run.scenarios) {
    rows.push_back(
        {markdown::text(row.title), std::string(word(row.label)), markdown::text(first_failure(row))});
  }
  for (const std::string& title : receipt.rows_not_run)
    rows.push_back({markdown::text(title), "not run", ""});
  return markdown::table({"Row", "Label", "Why"}, rows);
}

std::string conditions_markdown(const Receipt& receipt) {
  std::vector<markdown::Row> policy;
  for (const auto& [setting, requested, effective] : receipt.policy) {
    policy.push_back(
        {markdown::text(setting), markdown::cell_code(requested), markdown::cell_code(effective)});
  }
  std::vector<markdown::Row> declined;
  for (const auto& [row, step] : receipt.declined)
    declined.push_back({markdown::text(row), markdown::cell_code(step)});
  std::string limits;
  for (const std::string& limit : receipt.limits) limits += fmt::format("- {}\n", markdown::text(limit));
  return section("Policy", policy.empty() ? "Each row sets its own, in its first steps.\n\n"
                                          : markdown::table({"Setting", "Requested", "Effective"}, policy)) +
         section("Exceptions declined", markdown::table({"Row", "Offered after"}, declined)) +
         section("Limits", limits.empty() ? limits : limits + '\n');
}

}  // namespace

std::string summary_markdown(const Findings& findings) {
  constexpr std::size_t most_failures = 30;
  std::string page = heading_of(findings) + markdown::table(summary_of(findings));
  const std::vector failures = failures_of(findings);
  if (!failures.empty()) page += "## Scenarios that did not pass\n\n";
  for (const Failure& failure : first_of(failures, most_failures)) {
    page += failure_markdown(failure);
  }
  if (failures.size() > most_failures) {
    page += fmt::format("And {} more, which index.html lists.\n\n", failures.size() - most_failures);
  }
  if (findings.check) page += section("Properties", properties_markdown(*findings.check));
  return page;
}

std::string receipt_markdown(const Findings& findings) {
  if (!findings.receipt || !findings.run) return {};
  const Receipt& receipt = *findings.receipt;
  std::string evidence;
  for (const ScenarioResult& row : findings.run->scenarios) evidence += row_markdown(row);
  return fmt::format("{}{}\n\n{}{}{}{}", heading_of(findings), markdown::text(receipt.scope),
                     markdown::table(summary_of(findings)),
                     section("Rows", rows_markdown(receipt, *findings.run)), conditions_markdown(receipt),
                     section("Evidence", evidence));
}

}  // namespace sandcheck::reports
