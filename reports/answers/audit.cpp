#include "reports/answers/answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <set>

#include "reports/text/text.hpp"

namespace sandcheck::reports {
namespace {

using sim::AuditFinding;

constexpr std::size_t finding_indent = 6;

std::string finding_text(const AuditFinding& finding) {
  std::string text =
      fmt::format("{:<{}}{}\n{}{}", word(finding.severity), finding_indent, word(finding.id),
                  wrapped(finding.message + '.', finding_indent),
                  wrapped("Fix: " + finding.fix + (finding.fix.ends_with('?') ? "" : "."), finding_indent));
  if (finding.witness) text += indented(finding.witness->scenario, finding_indent + 2);
  return text;
}

boost::json::array findings_array(const std::vector<AuditFinding>& findings) {
  boost::json::array array;
  for (const AuditFinding& finding : findings) {
    array.push_back({{"id", word(finding.id)},
                     {"severity", word(finding.severity)},
                     {"message", valid_utf8(finding.message)},
                     {"fix", valid_utf8(finding.fix)},
                     {"witness", finding.witness ? valid_utf8(finding.witness->scenario) : ""}});
  }
  return array;
}

}  // namespace

std::string audit_text(const sim::AuditResult& result) {
  std::string text = wrapped("Audit of " + result.scope) + '\n';
  for (const AuditFinding& finding : result.findings) text += finding_text(finding) + '\n';
  for (const std::string& note : result.notes) text += wrapped(note);
  std::set<std::string_view> waived;
  for (const AuditFinding& finding : result.waived) waived.insert(word(finding.id));
  if (!waived.empty()) text += wrapped(fmt::format("Waived: {}", fmt::join(waived, ", ")));
  const auto high = static_cast<std::size_t>(
      std::ranges::count(result.findings, sim::Severity::high, &AuditFinding::severity));
  return text + fmt::format("{}: {}, {}\n", high > 0 ? "FAIL" : "PASS", counted(high, "high finding"),
                            counted(result.findings.size() - high, "note"));
}

std::string audit_json(const sim::AuditResult& result) {
  boost::json::array notes;
  for (const std::string& note : result.notes) notes.emplace_back(valid_utf8(note));
  return boost::json::serialize(boost::json::object{{"scope", valid_utf8(result.scope)},
                                                    {"findings", findings_array(result.findings)},
                                                    {"waived", findings_array(result.waived)},
                                                    {"notes", notes}});
}

std::vector<TestCase> audit_cases(const sim::AuditResult& result) {
  std::vector<TestCase> cases;
  for (const auto name : words<sim::Weakness>) cases.push_back({"audit", std::string(name)});
  for (const AuditFinding& finding : result.waived) {
    cases[index_of(finding.id)].label = Label::unsupported;
    cases[index_of(finding.id)].message = "waived: " + finding.message;
  }
  for (const AuditFinding& finding : result.findings) {
    if (finding.severity != sim::Severity::high) continue;
    TestCase& test = cases[index_of(finding.id)];
    test.label = Label::fail;
    if (test.message.empty()) test.message = finding.message;
    test.details += finding_text(finding);
  }
  return cases;
}

}  // namespace sandcheck::reports
