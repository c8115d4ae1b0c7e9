#pragma once

#include <string>
#include <vector>

#include "reports/formats/junit.hpp"
#include "sim/questions/audit.hpp"

namespace sandcheck::reports {

std::string audit_text(const sim::AuditResult& result);
std::string audit_json(const sim::AuditResult& result);
/// A case for each kind of weakness. It fails if a finding of that kind is high and not waived.
std::vector<TestCase> audit_cases(const sim::AuditResult& result);

}  // namespace sandcheck::reports
