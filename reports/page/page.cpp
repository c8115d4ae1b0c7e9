#include "reports/page/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <kainjow/mustache.hpp>
#include <numeric>

#include "model/session/machine.hpp"
#include "reports/diagram/diagram.hpp"
#include "reports/page/timeline.hpp"
#include "reports/text/assets.hpp"
#include "reports/text/failures.hpp"
#include "reports/text/text.hpp"

namespace sandcheck::reports {
namespace {

using View = kainjow::mustache::data;
using Fields = kainjow::mustache::object;
using Views = kainjow::mustache::list;

// These keep the page small enough for a browser.
constexpr std::size_t most_stories = 50;
constexpr std::size_t most_table_rows = 10'000;
constexpr std::size_t most_steps_in_timelines = 4'000;

View text_view(std::string_view text) { return printable_lines(text); }

/// A section of the template is left out for `false`, but not for an empty text.
View unless_empty(std::string_view text) { return text.empty() ? View(false) : text_view(text); }

View surplus_view(std::size_t count, std::size_t most) {
  return unless_empty(count > most ? std::to_string(count - most) : "");
}

View list_view(const auto& items, const auto& view_of) {
  Views views;
  for (const auto& item : items) views.emplace_back(view_of(item));
  return views;
}

View facts_view(const std::vector<Fact>& facts) {
  return list_view(facts, [](const Fact& fact) {
    return Fields{{"label", text_view(fact.label)}, {"text", text_view(fact.text)}};
  });
}

void add_timeline(Fields& fields, const Timeline& timeline) {
  std::vector<std::string> columns = timeline.outcome_headings;
  columns.push_back(timeline.remark_heading);
  fields.emplace("lanes", list_view(timeline.lanes, text_view));
  fields.emplace("columns", list_view(columns, text_view));
  fields.emplace("omitted", unless_empty(timeline.omitted > 0 ? counted(timeline.omitted, "step") : ""));
  fields.emplace(
      "steps", list_view(timeline.steps, [&](const Timeline::Step& step) {
        std::vector<std::string_view> cells(timeline.lanes.size());
        cells[step.lane] = step.text;
        return Fields{
            {"number", step.number},
            {"tone", text_view(word(step.label))},
            {"cells",
             list_view(cells, [](std::string_view cell) { return View("step", unless_empty(cell)); })},
            {"outcomes", list_view(step.outcomes, text_view)},
            {"remark", text_view(step.remark)},
            {"has_evidence", !step.evidence.empty()},
            {"facts", facts_view(step.evidence)}};
      }));
}

/// Adds each property's witness to `stories`.
Fields check_view(const CheckResult& check, Views& stories) {
  Views properties;
  for (const PropertyResult& property : check.properties) {
    const std::string anchor = property.witness ? fmt::format("story-{}", stories.size()) : "";
    const View tone = text_view(word(label_of(property)));
    const View standing = text_view(word(property.standing));
    properties.emplace_back(Fields{{"tone", tone},
                                   {"standing", standing},
                                   {"name", text_view(property.name)},
                                   {"claim", text_view(property.claim)},
                                   {"anchor", unless_empty(anchor)}});
    if (!property.witness) continue;
    Fields story{{"anchor", anchor},
                 {"tone", tone},
                 {"kind", standing},
                 {"title", text_view(property.name)},
                 {"remarks", text_view(property.witness->moral)},
                 {"source", unless_empty(property.witness->scenario)}};
    add_timeline(story, timeline_of(*property.witness, label_of(property)));
    stories.emplace_back(story);
  }
  std::vector<Fact> searched;
  for (const UniverseResult& universe : check.universes) {
    searched.insert(searched.end(),
                    {{"Universe", fmt::format("{}: {}, {}", universe.name, counted(universe.states, "state"),
                                              sessions_of(universe))},
                     {"", "varied: " + some_of(universe.varied, universe.varied.size())},
                     {"", "probed: " + some_of(universe.probes, universe.probes.size())}});
  }
  return {{"properties", properties}, {"facts", facts_view(searched)}};
}

Fields story_view(const Failure& failure, std::size_t number) {
  Fields story{{"anchor", fmt::format("story-{}", number)},
               {"tone", text_view(word(failure.scenario->label))},
               {"kind", failure.kind},
               {"title", text_view(title_of(failure))},
               {"remarks", text_view(remarks_on(failure))},
               {"source", unless_empty(failure.mismatch != nullptr ? failure.mismatch->scenario : "")}};
  add_timeline(story, timeline_of(*failure.scenario));
  return story;
}

Fields machine_view(const Findings& findings) {
  const std::vector<std::size_t>& row_uses = findings.row_uses;
  const std::optional<std::string> svg =
      row_uses.size() == model::transition_table().size() ? diagram_svg(row_uses) : std::nullopt;
  const auto used = std::ranges::count_if(row_uses, [](std::size_t uses) { return uses > 0; });
  const std::vector<Fact> gaps = gaps_of(findings.suite.value_or(SuiteFacts()).coverage, most_table_rows);
  return {
      {"caption",
       fmt::format("The scenarios take {} of the {} rows of the transition table.", used, row_uses.size())},
      {"svg", svg.value_or("<p>The diagram needs Graphviz, and results of this version of sandcheck.</p>")},
      {"has_gaps", !gaps.empty()},
      {"facts", facts_view(gaps)}};
}

Fields receipt_view(const Receipt& receipt) {
  std::vector<Fact> facts;
  for (const auto& [row, step] : receipt.declined)
    facts.push_back({"Bypass declined", fmt::format("{} ({})", step, row)});
  for (const std::string& limit : receipt.limits) facts.push_back({"Limit", limit});
  const auto line_view = [](const PolicyLine& line) {
    return Fields{{"setting", text_view(line.setting)},
                  {"requested", text_view(line.requested)},
                  {"effective", text_view(line.effective)}};
  };
  return {{"has_policy", !receipt.policy.empty()},
          {"policy", list_view(receipt.policy, line_view)},
          {"facts", facts_view(facts)}};
}

std::string plain_steps(const Timeline& timeline) {
  std::vector<TextRow> rows;
  for (const Timeline::Step& step : timeline.steps) {
    rows.push_back({std::string(word(step.label)), step.text, "=> " + step.outcomes.back(), step.remark});
  }
  if (timeline.omitted > 0) rows.push_back({counted(timeline.omitted, "step") + " not shown"});
  return text_table(rows);
}

Fields run_view(const RunResult& run, const Findings& findings) {
  std::vector<std::size_t> worst_first(run.scenarios.size());
  std::iota(worst_first.begin(), worst_first.end(), 0);
  std::ranges::stable_sort(worst_first, std::greater(),
                           [&](std::size_t i) { return gravity_of(run.scenarios[i].label); });
  worst_first.resize(std::min(worst_first.size(), most_table_rows));

  std::size_t steps_so_far = 0;
  const auto row_view = [&](std::size_t index) {
    const ScenarioResult& scenario = run.scenarios[index];
    const Timeline timeline = timeline_of(scenario);
    steps_so_far += timeline.steps.size();
    const bool is_plain = steps_so_far > most_steps_in_timelines;
    Fields row{{"tone", text_view(word(scenario.label))},
               {"kind", kind_of(scenario.label, findings.change(index))},
               {"title", text_view(scenario.title)},
               {"id", text_view(scenario.id)},
               {"count", std::to_string(scenario.steps.size())},
               {"source", unless_empty(is_plain ? plain_steps(timeline) : "")}};
    if (!is_plain) add_timeline(row, timeline);
    return row;
  };
  return {{"heading", findings.receipt ? "Rows" : "Scenarios"},
          {"labels", list_view(words<Label>, text_view)},
          {"scenarios", list_view(worst_first, row_view)},
          {"more_scenarios", surplus_view(run.scenarios.size(), most_table_rows)}};
}

}  // namespace

std::string html_page(const Findings& findings) {
  const Headline headline = headline_of(findings);
  Fields page{{"verdict", headline.verdict},
              {"detail", text_view(headline.detail)},
              {"tone", text_view(word(headline.label))},
              {"version", text_view(findings.tool_version)},
              {"facts", facts_view(summary_of(findings))},
              {"style", std::string(asset("page.css"))},
              {"script", std::string(asset("filter.js"))},
              {"facts_template", std::string(asset("facts.html"))},
              {"timeline_template", std::string(asset("timeline.html"))}};
  Views stories;
  if (findings.check) page.emplace("check", check_view(*findings.check, stories));
  if (!findings.row_uses.empty()) page.emplace("machine", machine_view(findings));
  if (findings.run) page.emplace("run", run_view(*findings.run, findings));
  if (findings.receipt) {
    page.emplace("receipt", receipt_view(*findings.receipt));
    page.emplace("scope", unless_empty(findings.receipt->scope));
  }
  const std::vector failures = failures_of(findings);
  for (const Failure& failure : first_of(failures, most_stories))
    stories.emplace_back(story_view(failure, stories.size()));
  page.emplace("has_stories", !stories.empty());
  page.emplace("stories", stories);
  page.emplace("more_stories", surplus_view(failures.size(), most_stories));
  return kainjow::mustache::mustache(std::string(asset("page.html"))).render(page);
}

}  // namespace sandcheck::reports
