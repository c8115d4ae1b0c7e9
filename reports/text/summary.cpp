#include "reports/text/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

namespace sandcheck::reports {
namespace {

using Facts = std::vector<Fact>;

constexpr std::size_t most_named = 6;

std::string fault_names(const std::vector<Fault>& faults) {
  std::vector<std::string_view> names;
  std::ranges::transform(faults, std::back_inserter(names), word<Fault>);
  return fmt::to_string(fmt::join(names, ", "));
}

void add_notes(Facts& facts, const std::vector<std::string>& notes) {
  for (const std::string& note : notes) {
    if (std::ranges::find(facts, note, &Fact::text) == facts.end()) facts.push_back({"Note", note});
  }
}

void add_standings(Facts& facts, const CheckResult& check) {
  std::string label = "Properties";
  for (const Standing standing : every<Standing>) {
    std::vector<std::string> names;
    for (const PropertyResult& property : check.properties) {
      if (property.standing == standing) names.push_back(property.name);
    }
    if (names.empty()) continue;
    facts.push_back(
        {std::exchange(label, {}),
         standing == Standing::holds
             ? fmt::format("{} of {} hold", names.size(), check.properties.size())
             : fmt::format("{} {}: {}", names.size(), word(standing), some_of(names, most_named))});
  }
}

void add_check(Facts& facts, const CheckResult& check) {
  facts.push_back({"Model", check.design});
  const auto widest = std::ranges::max_element(check.universes, {}, &UniverseResult::sessions);
  facts.push_back(
      {"Searched", fmt::format("{} in {}{}{}", counted(check.states, "state"),
                               counted(check.universes.size(), "universe"),
                               widest == check.universes.end() ? "" : ", with " + sessions_of(*widest),
                               check.complete ? "" : "; stopped before the end")});
  std::vector<std::string> varied;
  std::set<std::string_view> seen;
  for (const UniverseResult& universe : check.universes) {
    std::ranges::copy_if(universe.varied, std::back_inserter(varied),
                         [&](const std::string& step) { return seen.insert(step).second; });
  }
  if (!varied.empty()) facts.push_back({"Varied", some_of(varied, most_named)});
  if (!check.scope.empty()) facts.push_back({"Covers", check.scope});
  add_standings(facts, check);
}

void add_suite(Facts& facts, const SuiteFacts& suite) {
  facts.push_back({"Generated", counted(suite.generated, "scenario") +
                                    (suite.seed ? fmt::format(" from seed {}", *suite.seed) : "")});
  std::string label = "Covered";
  for (const Coverage& coverage : suite.coverage) {
    facts.push_back(
        {std::exchange(label, {}), fmt::format("{} of {} reachable {}", fmt::group_digits(coverage.covered),
                                               fmt::group_digits(coverage.reachable), coverage.criterion)});
  }
}

void add_faults(Facts& facts, const FaultScore& score) {
  const std::size_t tried = score.caught.size() + score.missed.size();
  if (tried == 0) return;
  facts.push_back({"Faults", fmt::format("{} of {} known-bad designs caught", score.caught.size(), tried)});
  if (!score.missed.empty()) facts.push_back({"", "missed: " + fault_names(score.missed)});
}

void add_run(Facts& facts, const RunResult& run, const Findings& findings) {
  const Totals totals = totals_of(run);
  const bool is_real = run.subject.backend != "model";
  const std::string& subject =
      run.subject.description.empty() ? run.subject.backend : run.subject.description;
  facts.push_back(
      {is_real ? "Replayed" : "Simulated",
       fmt::format("{} on {}", counted(run.scenarios.size(), findings.receipt ? "row" : "scenario"),
                   subject)});
  if (const auto& shard = findings.shard) {
    facts.push_back({"", fmt::format("shard {}/{} of {}", shard->index, shard->count,
                                     counted(shard->suite_size, "scenario"))});
  }
  facts.push_back({"Steps", is_real
                                ? fmt::format("{} judged by their effects, {} only as reported or not staged",
                                              fmt::group_digits(totals.by_effect),
                                              fmt::group_digits(totals.steps - totals.by_effect))
                                : fmt::format("{}", fmt::group_digits(totals.steps))});
  facts.push_back({"Results", fmt::format("{} pass, {} fail, {} inconclusive, {} unsupported",
                                          fmt::group_digits(totals.pass), fmt::group_digits(totals.fail),
                                          fmt::group_digits(totals.inconclusive),
                                          fmt::group_digits(totals.unsupported))});
  const auto unspecified = std::ranges::count_if(run.scenarios, [](const ScenarioResult& scenario) {
    return scenario.label == Label::unsupported && std::ranges::none_of(scenario.steps, is_unstaged);
  });
  if (unspecified > 0) {
    facts.push_back(
        {"", fmt::format("of the unsupported, {} only because the model leaves a step unspecified",
                         unspecified)});
  }
}

void add_comparison(Facts& facts, const Comparison& comparison, const RunResult& run) {
  using enum Change;
  facts.push_back(
      {"Baseline",
       fmt::format("{}, {} new; {} known unsupported",
                   counted(comparison.count(known_mismatch), "known mismatch", "known mismatches"),
                   comparison.count(new_mismatch), comparison.count(known_unsupported))});
  if (const std::vector titles = titles_with(mended, comparison, run); !titles.empty()) {
    facts.push_back({"Mended", some_of(titles, most_named) + "; make a new baseline to keep it so"});
  }
  if (!comparison.vanished.empty()) facts.push_back({"Vanished", some_of(comparison.vanished, most_named)});
  add_notes(facts, comparison.warnings);
}

void add_receipt(Facts& facts, const Receipt& receipt, const Subject& subject,
                 const std::string& tool_version) {
  const auto stated = [](const std::string& text) { return text.empty() ? "not stated" : text; };
  facts.insert(facts.end(),
               {{"Time", receipt.time},
                {"Tool", "sandcheck " + tool_version},
                {"Backend", fmt::format("{}, version {}", subject.backend, stated(subject.version))},
                {"OS", stated(subject.os)},
                {"Reviewer", stated(receipt.reviewer)},
                {"Bypass approver", stated(receipt.bypass_approver)},
                {"Bypass offers", fmt::format("{} declined", receipt.declined.size())}});
  if (!receipt.required_rows.empty()) {
    facts.push_back({"Required", some_of(receipt.required_rows, receipt.required_rows.size())});
  }
  for (const std::string& promise : first_of(receipt.broken_promises, most_named))
    facts.push_back({"Broken", promise});
  if (!receipt.rows_not_run.empty()) facts.push_back({"Not run", some_of(receipt.rows_not_run, most_named)});
}

}  // namespace

Headline headline_of(const Findings& findings) {
  const Conclusion conclusion = conclude(findings);
  const std::string reasons = fmt::to_string(fmt::join(conclusion.reasons, "; "));
  if (findings.receipt && findings.run) {
    const std::string& subject = findings.run->subject.description;
    if (conclusion.is_go()) return {"GO", subject, Label::pass};
    return {"NO-GO", fmt::format("{} ({})", subject, reasons), Label::fail};
  }
  if (conclusion.exit == Exit::broken) return {"FAIL", reasons, Label::fail};
  if (conclusion.exit != Exit::held) return {"NO VERDICT", reasons, Label::inconclusive};
  if (findings.comparison && findings.comparison->count(Change::known_mismatch) > 0) {
    return {"PASS", "no mismatch but those in the baseline"};
  }
  std::vector<std::string_view> held;
  if (findings.check) held.emplace_back("no promised property is violated");
  if (findings.run) held.emplace_back("every step that was judged went as expected");
  return {"PASS", fmt::to_string(fmt::join(held, ", and "))};
}

std::vector<Fact> summary_of(const Findings& findings) {
  Facts facts;
  if (findings.check) add_check(facts, *findings.check);
  if (findings.suite) add_suite(facts, *findings.suite);
  if (findings.faults) add_faults(facts, *findings.faults);
  if (const auto& run = findings.run) {
    add_run(facts, *run, findings);
    if (findings.comparison) add_comparison(facts, *findings.comparison, *run);
    if (findings.receipt) add_receipt(facts, *findings.receipt, run->subject, findings.tool_version);
    add_notes(facts, run->notes);
  }
  if (findings.check) add_notes(facts, findings.check->notes);
  return facts;
}

std::vector<Fact> summary_of(const Suite& suite) {
  constexpr std::size_t most_listed = 25;
  Facts facts;
  add_suite(facts, facts_of(suite));
  add_faults(facts, suite.faults);
  std::ranges::move(gaps_of(suite.coverage, most_listed), std::back_inserter(facts));
  return facts;
}

std::vector<Fact> gaps_of(const std::vector<Coverage>& coverages, std::size_t most) {
  Facts facts;
  const auto add_list = [&](std::string label, const Coverage& coverage,
                            const std::vector<std::string>& items) {
    if (items.empty()) return;
    facts.push_back({std::move(label), fmt::format("{} of the {}:", items.size(), coverage.criterion)});
    for (const std::string& item : first_of(items, most)) {
      facts.push_back({"", "- " + item});
    }
    if (items.size() > most) {
      facts.push_back({"", fmt::format("and {} more, which --format json lists", items.size() - most)});
    }
  };
  for (const Coverage& coverage : coverages) {
    add_list("Uncovered", coverage, coverage.uncovered);
    add_list("Unreachable", coverage, coverage.unreachable);
  }
  return facts;
}

std::vector<Fact> summary_of(const Evidence& evidence) {
  Facts facts{{"command", evidence.command},
              {"exit status", evidence.exit_status ? std::to_string(*evidence.exit_status) : ""},
              {"error", evidence.error},
              {"time", evidence.time},
              {"before", evidence.before},
              {"after", evidence.after},
              {"endpoint log", evidence.log_line},
              {"enforced by", evidence.enforced_by},
              {"control", evidence.control},
              {"output", evidence.output}};
  std::erase_if(facts, [](const Fact& fact) { return fact.text.empty(); });
  return facts;
}

std::string sessions_of(const UniverseResult& universe) {
  return universe.sessions == 0 ? "any number of sessions" : "up to " + counted(universe.sessions, "session");
}

std::vector<std::string> titles_with(Change change, const Comparison& comparison, const RunResult& run) {
  std::vector<std::string> titles;
  for (std::size_t i = 0; i < run.scenarios.size(); ++i) {
    if (comparison.changes[i] == change) titles.push_back(run.scenarios[i].title);
  }
  return titles;
}

std::string some_of(std::span<const std::string> items, std::size_t most) {
  if (items.size() <= most) return fmt::to_string(fmt::join(items, ", "));
  return fmt::format("{} and {} more", fmt::join(items.first(most), ", "), items.size() - most);
}

}  // namespace sandcheck::reports
