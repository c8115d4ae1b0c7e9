#pragma once

#include "model/session/model.hpp"

namespace sandcheck::model {

/// Whether a managed switch is off, or a managed list restricts.
bool restricts(const Settings& managed);

/// Whether the managed settings rule an operation out. It never consults the merge of the two sides, so it
/// can tell when that is wrong.
bool managed_forbids(Model& real, const Settings* held, const Settings* managed, const Request& request);

/// Whether a file operation names anything at or below a denied entry.
bool touches_denial(const Policy& policy, const Request& request);

}  // namespace sandcheck::model
