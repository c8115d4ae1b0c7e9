#pragma once

#include <deque>
#include <vector>

#include "sim/generate/script.hpp"

namespace sandcheck::sim {

/// Few short scenarios that take every reachable row of the transition table, and catch every fault that a
/// scenario of `pool` does.
std::vector<Scenario> minimal_suite(const std::deque<Script>& scripts, const std::vector<Scenario>& pool);

}  // namespace sandcheck::sim
