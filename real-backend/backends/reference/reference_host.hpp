#pragma once

#include <memory>

#include "real-backend/backends/reference/enforcer.hpp"
#include "real-backend/lab/system_under_test.hpp"

namespace sandcheck::real {

/// The second implementation of the rules: it keeps settings in real files and runs commands under
/// `enforcer`.
std::unique_ptr<SystemUnderTest> reference_host(Stage& stage, std::unique_ptr<Enforcer> enforcer);

}  // namespace sandcheck::real
