#include "sim/diagnose/grade.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/session/simulator.hpp"
#include "scenarios/language/print.hpp"
#include "sim/diagnose/filled_card.hpp"

namespace sandcheck::sim {
namespace {

/// Labels the steps of one card, in order.
class CardGrader {
 public:
  explicit CardGrader(const FilledCard& card) : card_(&card), simulator_(card.scenario.header) {}

  StepResult grade(std::size_t index) {
    const Line& line = card_->scenario.lines[index];
    const Entry& entry = card_->entries[index];
    const model::Reply reply = simulator_.step(line.step);
    require_expectation(*entry.row, reply.answer);
    StepResult step{.text = to_text(line.step),
                    .session = line.step.session,
                    .line = line.number,
                    .expected = reply.answer,
                    .observed = entry.observed,
                    .unspecified = reply.answer.outcome == Outcome::unspecified};
    const bool is_operation = line.step.verb == Verb::operate;
    std::tie(step.label, step.reason) = verdict_on(index, reply);
    step.by_effect = is_operation && (step.label == Label::pass || step.label == Label::fail);
    if (is_operation || !entry.row->notes.empty()) {
      step.evidence = std::make_shared<Evidence>(
          Evidence{.command = entry.row->command,
                   .control = is_denial(index, reply) && has_control(line.step.operation) ? "allow" : "",
                   .output = entry.row->notes});
    }
    step_was_skipped_ |= entry.skipped && !is_observation(line.step.verb);
    if (mark_of(reply) == Mark::assumed) assumed_steps_[line.step.session] = step.text;
    return step;
  }

 private:
  /// An edited `expected` would turn a mismatch into a pass for whoever reads the sheet.
  void require_expectation(const SheetRow& row, const Answer& answer) const {
    if (row.expected.empty() ? answer.outcome != Outcome::refused : answer_from(row.expected) == answer)
      return;
    throw BadInput(
        {card_->scenario.location.file, row.number},
        fmt::format("`expected` says `{}`, but the model answers `{}`", row.expected, to_text(answer)),
        "write what happened under `observed`, and leave `expected` as this version of sandcheck wrote it");
  }

  [[nodiscard]] bool is_denial(std::size_t index, const model::Reply& reply) const {
    return card_->scenario.lines[index].step.verb == Verb::operate && reply.answer.outcome == Outcome::deny;
  }

  [[nodiscard]] std::pair<Label, std::string> verdict_on(std::size_t index, const model::Reply& reply) const {
    const Entry& entry = card_->entries[index];
    const bool differs = entry.observed && *entry.observed != reply.answer;
    if (reply.answer.outcome == Outcome::unspecified)
      return {Label::unsupported, "the model leaves this unspecified"};
    if (step_was_skipped_) {
      return {differs ? Label::inconclusive : Label::unsupported, "an earlier step of the card was skipped"};
    }
    if (entry.skipped) return {Label::unsupported, "the tester could not stage it"};
    if (!entry.observed) return {Label::inconclusive, "no outcome was written down"};
    if (differs) return {Label::fail, basis_of(index, reply)};
    if (is_denial(index, reply) && !has_control(card_->scenario.lines[index].step.operation)) {
      return {Label::inconclusive, "no control shows that this operation can succeed"};
    }
    return {Label::pass, ""};
  }

  /// Its control rows decide. With none, the same operation may have been allowed elsewhere on the card.
  [[nodiscard]] bool has_control(const Operation& operation) const {
    const auto succeeded = [](const Entry& entry) { return entry.observed == Answer{Outcome::allow}; };
    const auto control = std::ranges::find(card_->controls, operation, &Control::operation);
    if (control != card_->controls.end()) return succeeded(control->entry);
    for (std::size_t i = 0; i < card_->entries.size(); ++i) {
      const Step& step = card_->scenario.lines[i].step;
      if (step.verb == Verb::operate && step.operation == operation && succeeded(card_->entries[i]))
        return true;
    }
    return false;
  }

  /// The rule that a mismatch breaks, and any assumption of ours that may be the real culprit.
  [[nodiscard]] std::string basis_of(std::size_t index, const model::Reply& reply) const {
    const Mark mark = mark_of(reply);
    std::vector<std::string> clauses{fmt::format("{} ({})", because(reply), word(mark))};
    bool is_assumed = mark == Mark::assumed;
    for (const OptionValue other : other_values(card_->scenario.header)) {
      if (predict(with_value(card_->scenario, other))[index] != card_->entries[index].observed) continue;
      clauses.push_back(fmt::format("it behaves as `{}`", to_text(other)));
      is_assumed |= mark_of(card_->scenario.header, other.option) == Mark::assumed;
    }
    const auto* const fault = std::ranges::find_if(every<Fault>, [&](Fault candidate) {
      return predict(card_->scenario, candidate)[index] == card_->entries[index].observed;
    });
    if (fault != every<Fault>.end())
      clauses.push_back(fmt::format("the known-bad design `{}` does the same", word(*fault)));
    const auto earlier = assumed_steps_.find(card_->scenario.lines[index].step.session);
    if (is_assumed) {
      clauses.emplace_back(
          "this rests on an assumed rule, so the model may be wrong rather than the product");
    } else if (earlier != assumed_steps_.end()) {
      clauses.push_back(fmt::format("it follows `{}`, whose rule is assumed", earlier->second));
    }
    return fmt::to_string(fmt::join(clauses, "; "));
  }

  const FilledCard* card_;
  model::Simulator simulator_;
  bool step_was_skipped_ = false;
  std::map<std::string, std::string> assumed_steps_;  ///< the latest of each session
};

ScenarioResult grade_card(const FilledCard& card, Receipt& receipt) {
  const Scenario& scenario = card.scenario;
  ScenarioResult result{.id = id_of(scenario), .title = scenario.title, .location = scenario.location};
  CardGrader grader(card);
  std::map<std::string_view, std::string> last_operation;
  for (std::size_t i = 0; i < scenario.lines.size(); ++i) {
    const Step& step = scenario.lines[i].step;
    const StepResult& graded = result.steps.emplace_back(grader.grade(i));
    if (step.verb == Verb::operate) last_operation[step.session] = graded.text;
    if (step.verb == Verb::cancel && graded.observed == Answer{Outcome::ok}) {
      receipt.declined.push_back({scenario.title, last_operation[step.session]});
    }
  }
  result.label = worst_label(result.steps);
  receipt.scenarios.push_back(scenario);
  return result;
}

Subject subject_of(const FilledSheet& sheet, const ManualRun& manual) {
  std::set<std::string_view> products;
  for (const FilledCard& card : sheet.cards) {
    products.insert(profile_of(card.scenario.header).product == Product::app ? "the Copilot app"
                                                                             : "Copilot CLI");
  }
  const auto after = [](std::string_view lead, const std::string& text) {
    return text.empty() ? text : std::string(lead) + text;
  };
  return {std::string(manual_backend), manual.product_version, manual.os,
          fmt::format("{}{}{}, tested by hand", fmt::join(products, " and "),
                      after(" ", manual.product_version), after(" on ", manual.os))};
}

}  // namespace

Findings grade_sheet(std::string_view csv, const std::string& file, const ManualRun& manual) {
  const std::vector<SheetRow> rows = parse_sheet(csv, file);
  const FilledSheet sheet = read_cards(rows, file);
  Receipt receipt{
      .scope = "A go says that what the tester wrote down agrees with the model, on these cards.",
      .time = utc_now(),
      .reviewer = manual.reviewer,
      .bypass_approver = manual.bypass_approver,
      .limits =
          {"Every outcome is the tester's word: sandcheck saw none of the effects.",
           "It holds for this version, OS and enterprise policy; run the cards again when one changes."},
      .rows_not_run = sheet.lost_cards};
  RunResult run{.subject = subject_of(sheet, manual)};
  for (const FilledCard& card : sheet.cards) run.scenarios.push_back(grade_card(card, receipt));
  return findings_of(std::move(run), std::move(receipt));
}

}  // namespace sandcheck::sim
