#pragma once

#include <boost/json/value.hpp>
#include <string>
#include <vector>

#include "scenarios/results/findings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace sandcheck::testing {

/// Markup of every format that a report is written in.
inline const std::string hostile = "=cmd|' <script>document.title='owned'</script> ]]> & [a](b) `x` \"é\"";

/// A scenario of two operations: one passes, and one has the label.
ScenarioResult scenario_labelled(const std::string& title, Label label);
RunResult run_of(std::vector<ScenarioResult> scenarios);
/// A `verify` result with every part filled in, and `hostile` wherever users' text goes.
Findings hostile_findings();

boost::json::value json_of(const std::string& text);
std::string text_at(const boost::json::value& json, std::string_view pointer);

/// Whether an optional program is there. Under CI it must be.
bool have(const std::string& program);

}  // namespace sandcheck::testing
