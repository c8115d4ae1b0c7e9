#pragma once

#include <string>
#include <vector>

#include "sim/qa/findings.hpp"

namespace sandcheck::sim {

struct StoredFindings {
  std::string file;
  Findings findings;
};

/// Joins results into one. Throws BadInput unless the shards among them add up to whole suites.
Findings merge(std::vector<StoredFindings> parts);

}  // namespace sandcheck::sim
