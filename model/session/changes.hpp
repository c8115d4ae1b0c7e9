#pragma once

#include "model/session/simulator.hpp"

namespace sandcheck::model {

/// What one step changed, a phrase for each thing.
std::vector<std::string> changes_between(const World& before, const World& after);

/// The steps that give the part of `shared` which `step` changes the value that it has in `first`.
std::vector<Step> undoing(const Step& step, const Shared& shared, const Shared& first);

}  // namespace sandcheck::model
