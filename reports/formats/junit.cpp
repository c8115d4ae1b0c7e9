#include "reports/formats/junit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "reports/text/failures.hpp"
#include "reports/text/summary.hpp"
#include "reports/text/text.hpp"
#include "reports/text/witness.hpp"

namespace sandcheck::reports {
namespace {

using CaseList = std::vector<const TestCase*>;

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = printable(value).c_str();
}

void set_counts(pugi::xml_node node, const CaseList& cases) {
  const auto count = [&](Label label) {
    return std::to_string(std::ranges::count(cases, label, &TestCase::label));
  };
  double seconds = 0;
  for (const TestCase* test : cases) seconds += test->seconds;
  set_attribute(node, "tests", std::to_string(cases.size()));
  set_attribute(node, "failures", count(Label::fail));
  set_attribute(node, "errors", count(Label::inconclusive));
  set_attribute(node, "skipped", count(Label::unsupported));
  set_attribute(node, "time", fmt::format("{:.3f}", seconds));
}

void add_case(pugi::xml_node suite, const TestCase& test, const std::string& name) {
  static constexpr auto outcome_tags = names_but<Label>(
      {{Label::unsupported, "skipped"}, {Label::inconclusive, "error"}, {Label::fail, "failure"}});
  pugi::xml_node node = suite.append_child("testcase");
  set_attribute(node, "classname", test.suite);
  set_attribute(node, "name", name);
  set_attribute(node, "time", fmt::format("{:.3f}", test.seconds));
  if (test.label == Label::pass) return;
  const pugi::xml_node outcome = node.append_child(std::string(outcome_tags[index_of(test.label)]).c_str());
  set_attribute(outcome, "message", test.message);
  outcome.text() =
      printable_lines(test.details.empty() ? test.message : test.message + "\n\n" + test.details).c_str();
}

void add_test_suite(pugi::xml_node root, const CaseList& cases) {
  const pugi::xml_node suite = root.append_child("testsuite");
  set_attribute(suite, "name", cases.front()->suite);
  set_counts(suite, cases);
  std::set<std::string> taken;
  std::map<std::string, std::size_t> repeats;
  for (const TestCase* test : cases) {
    std::string name = test->name;
    while (!taken.insert(name).second) name = fmt::format("{} ({})", test->name, ++repeats[test->name] + 1);
    add_case(suite, *test, name);
  }
}

TestCase property_case(const PropertyResult& property) {
  return {.suite = "check",
          .name = property.name,
          .label = label_of(property),
          .message = fmt::format("{}: {}", word(property.standing), property.claim),
          .details = property.witness ? witness_text(*property.witness, 0) : ""};
}

std::string steps_text(const ScenarioResult& scenario) {
  constexpr std::size_t most_steps = 200;
  std::vector<TextRow> rows;
  for (const StepResult& step : scenario.steps) {
    if (step.label == Label::pass && scenario.steps.size() > most_steps) continue;
    rows.push_back({std::string(word(step.label)), step.text,
                    step.label == Label::pass ? to_text(step.expected) : failure_of(step)});
    if (rows.size() == most_steps) break;
  }
  return indented(to_text(scenario.location), 0) + text_table(rows);
}

TestCase scenario_case(const ScenarioResult& scenario, const std::string& suite, Change change) {
  TestCase test{.suite = suite, .name = scenario.title, .label = scenario.label, .seconds = scenario.seconds};
  if (scenario.label == Label::pass) return test;
  test.message = first_failure(scenario);
  test.details = steps_text(scenario);
  if (change != Change::none) test.message = fmt::format("{}: {}", word(change), test.message);
  if (change == Change::known_mismatch) test.label = Label::unsupported;
  if (change == Change::now_unsupported) test.label = Label::fail;
  return test;
}

void add_run_cases(std::vector<TestCase>& cases, const RunResult& run, const Findings& findings) {
  const std::string suite = run.subject.backend.empty() ? "scenarios" : run.subject.backend;
  for (std::size_t i = 0; i < run.scenarios.size(); ++i) {
    cases.push_back(scenario_case(run.scenarios[i], suite, findings.change(i)));
  }
  if (!findings.comparison) return;
  for (const std::string& title : findings.comparison->vanished) {
    cases.push_back({suite, title, Label::fail, "it passed in the baseline, and has vanished"});
  }
}

}  // namespace

std::string junit_xml(std::span<const TestCase> cases) {
  CaseList all;
  std::vector<CaseList> suites;
  std::map<std::string_view, std::size_t> places;
  for (const TestCase& test : cases) {
    const auto [place, is_new] = places.try_emplace(test.suite, suites.size());
    if (is_new) suites.emplace_back();
    suites[place->second].push_back(&test);
    all.push_back(&test);
  }
  pugi::xml_document document;
  const pugi::xml_node root = document.append_child("testsuites");
  set_attribute(root, "name", "sandcheck");
  set_counts(root, all);
  for (const CaseList& suite : suites) add_test_suite(root, suite);
  std::ostringstream xml;
  document.save(xml, "  ");
  return std::move(xml).str();
}

std::vector<TestCase> test_cases(const Findings& findings) {
  std::vector<TestCase> cases;
  if (findings.check)
    std::ranges::transform(findings.check->properties, std::back_inserter(cases), property_case);
  if (findings.run) add_run_cases(cases, *findings.run, findings);

  // A viewer would show an empty, interrupted or wholly skipped run as green.
  const Headline headline = headline_of(findings);
  const bool looks_green =
      std::ranges::all_of(cases, [](const TestCase& test) { return !went_wrong(test.label); });
  if (looks_green && conclude(findings).exit != Exit::held) {
    cases.push_back(
        {"sandcheck", "verdict", headline.label, fmt::format("{}: {}", headline.verdict, headline.detail)});
  }
  return cases;
}

}  // namespace sandcheck::reports
