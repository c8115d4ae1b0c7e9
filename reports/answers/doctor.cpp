#include "reports/answers/answers.hpp"

#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "reports/text/text.hpp"

namespace sandcheck::reports {
namespace {

std::string_view capability_state(const Capability& capability) {
  if (capability.label == Label::pass) return "ok";
  if (capability.label == Label::fail) return "BROKEN";
  return capability.optional ? "optional" : "MISSING";
}

std::string_view doctor_verdict(Exit status) {
  if (status == Exit::held) return "READY: this host can run `verify`, `replay` and `accept`";
  return status == Exit::broken ? "NOT READY: the sandbox runs, but does not enforce the policy"
                                : "NOT READY: something that the lab needs is missing";
}

}  // namespace

std::string doctor_text(std::span<const Capability> capabilities, Exit status) {
  constexpr std::size_t finding_column = 22;
  std::string text;
  for (const Capability& capability : capabilities) {
    text += fmt::format("{:<10}{:<12}{}\n", capability_state(capability), capability.name,
                        printable(capability.finding));
    if (!capability.remedy.empty()) text += indented(capability.remedy, finding_column);
  }
  return fmt::format("{}\n{}\n", text, doctor_verdict(status));
}

std::string doctor_json(std::span<const Capability> capabilities, Exit status) {
  boost::json::array rows;
  for (const Capability& capability : capabilities) {
    rows.emplace_back(boost::json::object{{"name", capability.name},
                                          {"optional", capability.optional},
                                          {"result", std::string(word(capability.label))},
                                          {"finding", valid_utf8(capability.finding)},
                                          {"remedy", capability.remedy}});
  }
  return boost::json::serialize(boost::json::object{{"ready", status == Exit::held}, {"capabilities", rows}});
}

std::vector<TestCase> doctor_cases(std::span<const Capability> capabilities) {
  std::vector<TestCase> cases;
  for (const Capability& capability : capabilities) {
    const bool passed = capability.label == Label::pass;
    const Label lacking = capability.label == Label::fail ? Label::fail : Label::inconclusive;
    const Label unmet = capability.optional ? Label::unsupported : lacking;
    cases.push_back({"doctor", capability.name, passed ? Label::pass : unmet,
                     passed ? "" : capability.finding, capability.remedy});
  }
  return cases;
}

}  // namespace sandcheck::reports
