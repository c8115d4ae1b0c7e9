#include "reports/text/terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/text/failures.hpp"
#include "reports/text/text.hpp"
#include "reports/text/witness.hpp"

namespace sandcheck::reports {
namespace {

std::string witnesses_text(const CheckResult& check, bool only_violations) {
  constexpr std::size_t most_shown = 25;
  std::size_t count = 0;
  std::string text;
  for (const PropertyResult& property : check.properties) {
    const bool is_violated = property.standing == Standing::violated;
    const bool is_idle = property.required && property.standing == Standing::not_exercised;
    if (!is_violated && !is_idle && (only_violations || !property.witness)) continue;
    if (++count > most_shown) continue;
    text += wrapped(fmt::format("{}: {}", word(property.standing), property.name));
    if (!property.witness || property.witness->moral.find(property.claim) == std::string::npos) {
      text += wrapped("Claim: " + property.claim, 2);
    }
    if (property.witness) text += '\n' + witness_text(*property.witness);
    text += '\n';
  }
  return count > most_shown ? fmt::format("{}and {} more, which --json lists\n\n", text, count - most_shown)
                            : text;
}

std::string assumptions_text(const CheckResult& check) {
  std::string text;
  for (const Assumption& one : check.assumptions) {
    text += wrapped(fmt::format("assumed: {} {}. {}", one.option, one.value, one.question));
    text += wrapped(one.dependents.empty()
                        ? "No property depends on it."
                        : fmt::format("With `{}`, {}.", one.other_value, fmt::join(one.dependents, ", ")),
                    2);
    text += one.test ? wrapped("To settle it, try this on the real product: " + one.test->moral + '.', 2) +
                           indented(one.test->scenario, 4)
                     : wrapped("No scenario of this search tells the two values apart.", 2);
    text += '\n';
  }
  return text;
}

std::string universes_text(const CheckResult& check) {
  constexpr std::size_t most_universes = 16;
  constexpr std::size_t steps_in_all = 32;
  const std::size_t most_steps = std::max<std::size_t>(3, steps_in_all / (check.universes.size() + 1));
  std::vector<Fact> facts;
  for (const auto& universe : first_of(check.universes, most_universes)) {
    facts.push_back(
        {"", fmt::format("{}: {}{}, varying {}", universe.name, counted(universe.states, "state"),
                         universe.complete ? "" : " (stopped)",
                         universe.varied.empty() ? "nothing" : some_of(universe.varied, most_steps))});
  }
  if (check.universes.size() > most_universes) {
    facts.push_back(
        {"", fmt::format("and {} more, which --json lists", check.universes.size() - most_universes)});
  }
  return facts.empty() ? "" : "Universes\n" + facts_text(facts) + '\n';
}

std::string properties_text(const CheckResult& check) {
  constexpr std::size_t most_of_a_standing = 60;
  std::array<std::size_t, count_of<Standing>> counts{};
  std::vector<TextRow> rows;
  for (const PropertyResult& property : check.properties) {
    if (++counts[index_of(property.standing)] <= most_of_a_standing)
      rows.push_back({std::string(word(property.standing)), property.name});
  }
  for (const Standing standing : every<Standing>) {
    if (const std::size_t count = counts[index_of(standing)]; count > most_of_a_standing) {
      rows.push_back({std::string(word(standing)),
                      fmt::format("and {} more, which --json lists", count - most_of_a_standing)});
    }
  }
  return text_table(rows) + '\n';
}

std::string failure_text(const Failure& failure) {
  std::string text =
      wrapped(fmt::format("{}: {}", failure.kind, title_of(failure))) + wrapped(remarks_on(failure), 2);
  if (failure.mismatch != nullptr) text += indented(failure.mismatch->scenario, 4);
  for (const StepResult* step : failed_steps(*failure.scenario)) {
    const bool has_line = step->line > 0 && failure.mismatch == nullptr;
    text +=
        indented(printable(has_line ? fmt::format("line {}: {}", step->line, step->text) : step->text), 2);
    text += wrapped(failure_of(*step), 4);
    if (step->evidence && step->label != Label::unsupported)
      text += facts_text(summary_of(*step->evidence), 4);
  }
  return text + '\n';
}

std::string failures_text(const Findings& findings) {
  constexpr std::size_t most_failures = 20;
  const std::vector failures = failures_of(findings);
  std::string text;
  for (const Failure& failure : first_of(failures, most_failures)) {
    text += failure_text(failure);
  }
  if (failures.size() > most_failures) {
    text +=
        fmt::format("and {} more, which --json, --junit and --out list\n\n", failures.size() - most_failures);
  }
  return text;
}

std::string receipt_text(const Receipt& receipt, const RunResult& rows, const Findings& findings) {
  std::vector<TextRow> table;
  for (const ScenarioResult& row : rows.scenarios) table.push_back({std::string(word(row.label)), row.title});
  std::vector<Fact> facts = summary_of(findings);
  for (const std::string& limit : receipt.limits) facts.push_back({"Limit", limit});
  return fmt::format("{}\n{}\n{}{}", wrapped(receipt.scope), text_table(table), failures_text(findings),
                     facts_text(facts));
}

}  // namespace

std::string terminal_text(const Findings& findings) {
  const Headline headline = headline_of(findings);
  const std::string verdict = printable(fmt::format("{}: {}", headline.verdict, headline.detail)) + '\n';
  if (findings.receipt && findings.run)
    return verdict + receipt_text(*findings.receipt, *findings.run, findings);

  std::string text;
  if (const auto& check = findings.check) {
    text += findings.run ? witnesses_text(*check, true)
                         : universes_text(*check) + witnesses_text(*check, false) + assumptions_text(*check) +
                               properties_text(*check);
  }
  return fmt::format("{}{}{}\n{}", text, failures_text(findings), facts_text(summary_of(findings)), verdict);
}

std::string facts_text(std::span<const Fact> facts, std::size_t indent) {
  std::size_t column = indent;
  for (const Fact& fact : facts) column = std::max(column, indent + fact.label.size() + 2);
  std::string text;
  for (const Fact& fact : facts) {
    if (!fact.text.empty()) text += wrapped(fact.text, column).replace(indent, fact.label.size(), fact.label);
  }
  return text;
}

}  // namespace sandcheck::reports
