#pragma once

#include <span>
#include <string_view>

namespace sandcheck {

/// A file compiled into the program by `sandcheck_embed`.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

}  // namespace sandcheck
