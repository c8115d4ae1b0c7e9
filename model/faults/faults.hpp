#pragma once

#include <optional>

#include "model/session/model.hpp"
#include "model/vocabulary/property_names.hpp"

namespace sandcheck::model {

/// The real rules, or a known-bad design wrapped around them.
ModelMaker maker_of(std::optional<Fault> fault);

Property property_broken_by(Fault fault);

}  // namespace sandcheck::model
