#pragma once

#include <memory>
#include <optional>

#include "model/session/model.hpp"
#include "model/vocabulary/property_names.hpp"

namespace sandcheck::model {

/// The real rules, or a known-bad design wrapped around them.
std::unique_ptr<Model> make_model(Catalog& catalog, std::optional<Fault> fault = std::nullopt);

Property property_broken_by(Fault fault);

}  // namespace sandcheck::model
