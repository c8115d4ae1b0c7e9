#pragma once

#include <string_view>

#include "model/vocabulary/settings.hpp"

// What a path or host may look like, in a scenario and in a settings file alike. These throw BadInput with no
// location.
namespace sandcheck {

void require_path(std::string_view text);
/// One name or literal address.
void require_host(std::string_view text);
/// A host list also takes `*`, `*.name` and CIDR blocks.
void require_entry(List list, std::string_view text);

}  // namespace sandcheck
