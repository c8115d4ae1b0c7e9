#pragma once

#include <vector>

#include "model/vocabulary/header.hpp"
#include "model/vocabulary/outcome.hpp"
#include "model/vocabulary/property_names.hpp"

namespace sandcheck {

enum class Product : std::uint8_t { app, cli };

struct MarkedValue {
  OptionValue value;
  Mark mark = Mark::assumed;
  std::optional<Platform> only_on;
};

/// A product's design, as data.
struct Profile {
  std::string_view name;
  Product product;
  std::vector<MarkedValue> values;  ///< of every option; a later one that applies replaces an earlier
  std::vector<Property> not_promised;
  std::vector<Property> broken_promises;    ///< the documentation has them, and the product does not
  std::vector<OptionValue> seen_otherwise;  ///< where Copilot CLI was seen to depart from `values`
};

/// The profile that says what Copilot CLI really does, and the one that says what its documentation does.
inline constexpr std::string_view observed_profile = "cli";
inline constexpr std::string_view documented_profile = "cli-documented";

/// The first is the default.
const std::vector<Profile>& profiles();
std::span<const std::string_view> profile_names();
const Profile& profile_of(const Header& header);

/// The profile's values on the header's platform, but for those that the header names.
Options options_of(const Header& header);
/// How we know the profile's own value.
Mark mark_of(const Header& header, Option option);
bool promises(const Header& header, Property property);
/// Whether the product is known to break the property, against its documentation.
bool breaks_promise(const Header& header, Property property);

/// Every value, of every option, that the header's design does not have.
std::vector<OptionValue> other_values(const Header& header);

}  // namespace sandcheck
