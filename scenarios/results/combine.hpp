#pragma once

#include <string>
#include <vector>

#include "scenarios/results/findings.hpp"

namespace sandcheck {

struct StoredFindings {
  std::string file;
  Findings findings;
};

/// Joins results into one. Throws BadInput unless the shards among them add up to whole suites.
Findings combine(std::vector<StoredFindings> parts);

}  // namespace sandcheck
