#pragma once

#include "scenarios/language/universe.hpp"
#include "scenarios/results/check_result.hpp"
#include "sim/questions/configuration.hpp"

namespace sandcheck::sim {

/// Properties of settings, and whom they were judged for.
struct Proof {
  std::string scope;
  std::vector<PropertyResult> properties;
};

/// A universe's `keep` lines, under all that it sets up and varies.
Proof prove_requirements(const Universe& universe);

/// What the files say themselves. It has no property if they promise nothing.
Proof prove_promises(const Overrides& files, std::span<const Step> setup = {}, unsigned jobs = 1);

/// That Copilot takes each file and each `sandbox` key as written.
PropertyResult files_are_read(const Configuration& configuration);

}  // namespace sandcheck::sim
