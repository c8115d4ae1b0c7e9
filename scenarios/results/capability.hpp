#pragma once

#include <string>

#include "scenarios/results/results.hpp"

namespace sandcheck {

/// One thing that a host may be able to do, and how it fared when `doctor` tried it.
struct Capability {
  std::string name;
  bool optional = false;      ///< only another backend needs it
  Label label = Label::pass;  ///< `fail` if it ran and did not enforce
  std::string finding;
  std::string remedy;  ///< empty for a pass
};

}  // namespace sandcheck
