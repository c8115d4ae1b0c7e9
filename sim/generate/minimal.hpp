#pragma once

#include <deque>
#include <vector>

#include "sim/generate/script.hpp"

namespace sandcheck::sim {

/// Few short scenarios that take every reachable row of the transition table, and catch every fault that a
/// scenario of `pool` does.
std::vector<Scenario> minimal_suite(const std::deque<Script>& scripts, const std::vector<Scenario>& pool);

/// Adds a least scenario for each rule of the policy, and each answer of it, that only `pool` has.
void add_missing_rules(const Script& script, const std::vector<Scenario>& pool, std::vector<Scenario>& suite);

}  // namespace sandcheck::sim
