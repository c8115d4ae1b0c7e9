#pragma once

#include <cstddef>

#include "model/vocabulary/property_names.hpp"

namespace sandcheck::sim {

/// Something whose reachability the search decides. Each built-in property has two, and each claim three.
using Goal = std::size_t;

constexpr Goal premise_of(Property property) { return index_of(property); }
constexpr Goal breach_of(Property property) { return count_of<Property> + index_of(property); }
/// A breach of the fault's property that the real rules do not share.
inline constexpr Goal faulty_breach = 2 * count_of<Property>;
constexpr Goal premise_of_claim(std::size_t claim) { return faulty_breach + 1 + (3 * claim); }
/// A breach of the claim or, for a `sometimes`, its example.
constexpr Goal witness_of_claim(std::size_t claim) { return premise_of_claim(claim) + 1; }

/// A state in which the claim rests on an operation that is `unspecified`.
constexpr Goal doubt_of_claim(std::size_t claim) { return premise_of_claim(claim) + 2; }

/// Whether the goal needs no trace.
constexpr bool is_premise(Goal goal) {
  return goal < count_of<Property> || (goal > faulty_breach && (goal - faulty_breach) % 3 != 2);
}

}  // namespace sandcheck::sim
