#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/policy/policy.hpp"

namespace sandcheck::sim {

/// One place that settings treat alike, a few operations on it, and all that can affect them.
struct OperationClass {
  std::string name;
  std::vector<Operation> probes;
  std::vector<Switch> switches;
  std::vector<std::pair<List, std::string>> entries;
};

/// A class for each entry of the files, for each automatic grant, and for what no rule names. Every path and
/// host has the verdicts of one of them, under any choice of those entries.
std::vector<OperationClass> partition(std::span<const Settings* const> files, const model::Site& site);

/// The switches of `settings`, and the entries that bear on the classes. A list that loses entries keeps one
/// other, since a list with none means something else, and all that decides whether the settings apply at
/// all.
Settings narrowed(const Settings& settings, std::span<const OperationClass> classes, const model::Site& site);

}  // namespace sandcheck::sim
