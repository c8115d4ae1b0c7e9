#include "scenarios/results/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sandcheck {
namespace {

void add_reason(Conclusion& conclusion, std::size_t count, std::string_view what, std::string_view became,
                std::string_view plural = {}) {
  if (count > 0) conclusion.reasons.push_back(fmt::format("{} {}", counted(count, what, plural), became));
}

void conclude_check(Conclusion& conclusion, const CheckResult& check) {
  const Exit exit = exit_of(check);
  conclusion.exit = worse(conclusion.exit, exit);
  if (exit == Exit::held) return;
  for (const Standing standing : every<Standing>) {
    const auto count = std::ranges::count_if(check.properties, [&](const PropertyResult& property) {
      return property.standing == standing && went_wrong(label_of(property));
    });
    add_reason(conclusion, count, "property", word(standing), "properties");
  }
  if (!check.complete) conclusion.reasons.emplace_back("a limit stopped the search");
  if (conclusion.reasons.empty()) conclusion.reasons.emplace_back("no property was exercised");
}

void conclude_run(Conclusion& conclusion, const RunResult& run, const Findings& findings) {
  const auto& comparison = findings.comparison;
  const Exit exit = comparison ? exit_of(run, *comparison, findings.allow_unsupported)
                               : exit_of(run, findings.allow_unsupported);
  conclusion.exit = worse(conclusion.exit, exit);
  if (exit == Exit::held) return;

  const std::size_t earlier_reasons = conclusion.reasons.size();
  const Totals totals = totals_of(run);
  if (comparison) {
    add_reason(conclusion, comparison->count(Change::new_mismatch), "new mismatch", "against the baseline",
               "new mismatches");
    add_reason(conclusion, comparison->count(Change::now_unsupported), "pass", "became unsupported",
               "passes");
    add_reason(conclusion, comparison->vanished.size(), "pass", "vanished", "passes");
  } else {
    add_reason(conclusion, totals.fail, "scenario", "failed");
  }
  add_reason(conclusion, totals.inconclusive, "scenario", "inconclusive");
  if (exit == Exit::no_verdict && !findings.allow_unsupported) {
    std::size_t unstaged = 0;
    for (std::size_t i = 0; i < run.scenarios.size(); ++i) {
      if (findings.change(i) == Change::none && std::ranges::any_of(run.scenarios[i].steps, is_unstaged))
        ++unstaged;
    }
    add_reason(conclusion, unstaged, "scenario", "could not be staged (--allow-unsupported accepts that)");
  }
  if (run.interrupted) conclusion.reasons.emplace_back("the run was interrupted, so this report is partial");
  if (conclusion.reasons.size() == earlier_reasons) {
    conclusion.reasons.emplace_back(run.scenarios.empty() ? "nothing ran"
                                                          : "nothing that ran proves anything");
  }
}

/// A no-go of the acceptance protocol is a finding. A manual run that is merely unfinished has no verdict.
void conclude_receipt(Conclusion& conclusion, const Receipt& receipt, const RunResult& rows,
                      const Findings& findings) {
  const bool is_manual = rows.subject.backend == manual_backend;
  if (is_manual) conclude_run(conclusion, rows, findings);
  if (std::vector reasons = reasons_against(receipt, rows); !reasons.empty()) {
    conclusion.exit = worse(conclusion.exit, is_manual ? Exit::no_verdict : Exit::broken);
    conclusion.reasons = std::move(reasons);
  }
}

}  // namespace

Exit exit_of(const CheckResult& result) {
  const auto any = [&](const auto& test) { return std::ranges::any_of(result.properties, test); };
  if (any([](const PropertyResult& property) { return property.standing == Standing::violated; }))
    return Exit::broken;
  const bool open = any([](const PropertyResult& property) {
    return property.standing == Standing::unknown ||
           (property.required && property.standing == Standing::not_exercised);
  });
  return open || !result.complete || result.properties.empty() ? Exit::no_verdict : Exit::held;
}

SuiteFacts facts_of(const Suite& suite) { return {suite.scenarios.size(), suite.coverage, suite.seed}; }

Conclusion conclude(const Findings& findings) {
  Conclusion conclusion;
  if (findings.check) conclude_check(conclusion, *findings.check);
  if (findings.run && findings.receipt) {
    conclude_receipt(conclusion, *findings.receipt, *findings.run, findings);
  } else if (findings.run) {
    conclude_run(conclusion, *findings.run, findings);
  }
  return conclusion;
}

Label label_of(const PropertyResult& property) {
  switch (property.standing) {
    case Standing::holds: return Label::pass;
    case Standing::violated: return Label::fail;
    case Standing::broken_promise:
    case Standing::not_promised: return Label::unsupported;
    case Standing::not_exercised: return property.required ? Label::inconclusive : Label::unsupported;
    case Standing::unknown: break;
  }
  return Label::inconclusive;
}

}  // namespace sandcheck
