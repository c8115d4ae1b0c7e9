#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "real-backend/backends/choice.hpp"
#include "real-backend/replay/replay.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace sandcheck::testing {

/// Whether this host can run the whole lab. If not, the test skips with a warning, or fails under CI.
bool lab_works();

Oracle model_answers();

RunResult replayed(std::string_view scenarios, const real::Backend& backend = real::choose_backend(),
                   unsigned jobs = 2);

/// One line for each step that did not pass, but for those that the model leaves unspecified.
std::string failures_of(const RunResult& run);
/// Unlike a check of `empty()`, it shows the text that it did not want.
inline auto is_nothing() { return Catch::Matchers::Equals(""); }

/// Stands between the judge and the reference host, and may do anything with an operation.
using Tamper =
    std::function<real::Reply(real::Stage&, real::SystemUnderTest&, const Step&, const real::ProbeCommand&)>;
real::Backend tampered(Tamper tamper);

/// Writes bin/bwrap. The script has the real program in `$real`.
void write_bwrap(const Scratch& scratch, const std::string& script);
/// A script that passes each argument through a `case` with these arms, and then runs the real program.
std::string rewriting(const std::string& arms);
inline const std::string confining_nothing =
    R"(while [ $# -gt 0 ] && [ "$1" != -- ]; do shift; done; shift; exec "$@")";

}  // namespace sandcheck::testing
