#pragma once

#include <boost/json.hpp>
#include <string>

#include "real-backend/backends/choice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace sandcheck::testing {

// Whether this host has what a backend needs. If not, the test skips with a warning, or fails under CI.

bool can_run_lab();
bool can_run(real::BackendName backend);

/// What `sandcheck ARGUMENTS --json` prints, with the agents that scripts/install-agents installed on PATH.
boost::json::value result_of(const Scratch& scratch, const std::string& arguments, int status);

/// Replays without shrinking.
RunResult replayed_on(real::BackendName backend, const std::vector<Scenario>& scenarios);

/// "pass", or the label, text and reason of the first step that did not.
std::string fate_of(const ScenarioResult& scenario);
std::string fate_of(const boost::json::value& scenario);

/// Each scenario of scenarios/library/differences/BACKEND must fail there at its last step, and only then.
void check_known_differences(real::BackendName backend);

}  // namespace sandcheck::testing
