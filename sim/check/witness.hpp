#pragma once

#include "sim/check/search.hpp"

namespace sandcheck::sim {

/// The trace as a scenario, with the steps that show a reader the breach. Under a fault it goes on until
/// the real rules would have answered otherwise.
Witness witness_of(Property property, const Universe& universe, const NamedTrace& trace,
                   std::optional<Fault> fault);

Witness witness_of(const Claim& claim, const Universe& universe, const NamedTrace& trace,
                   std::optional<Fault> fault);

}  // namespace sandcheck::sim
