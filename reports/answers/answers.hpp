#pragma once

#include "reports/formats/junit.hpp"
#include "scenarios/results/capability.hpp"
#include "sim/questions/audit.hpp"
#include "sim/questions/diff.hpp"
#include "sim/questions/explain.hpp"

// The results that are no Findings, each as text, as JSON and as cases for JUnit.

namespace sandcheck::reports {

std::string explanation_text(const sim::PolicyTable& table);
std::string explanation_text(const sim::Ruling& ruling);
std::string explanation_json(const sim::PolicyTable& table);
std::string explanation_json(const sim::Ruling& ruling);

std::string audit_text(const sim::AuditResult& result);
std::string audit_json(const sim::AuditResult& result);
/// A case for each kind of weakness. It fails if a finding of that kind is high and not waived.
std::vector<TestCase> audit_cases(const sim::AuditResult& result);

std::string diff_text(const sim::DiffResult& result);
std::string diff_json(const sim::DiffResult& result);
/// With `only`, a difference in another direction passes.
std::vector<TestCase> diff_cases(const sim::DiffResult& result, std::optional<sim::Direction> only);

std::string doctor_text(std::span<const Capability> capabilities, Exit status);
std::string doctor_json(std::span<const Capability> capabilities, Exit status);
std::vector<TestCase> doctor_cases(std::span<const Capability> capabilities);

}  // namespace sandcheck::reports
