#pragma once

#include <algorithm>

#include "model/vocabulary/embedded.hpp"

namespace sandcheck {
std::span<const EmbeddedFile> report_assets();
}

namespace sandcheck::reports {

/// A template, style sheet or script of this module, by its file name.
inline std::string_view asset(std::string_view name) {
  const std::span<const EmbeddedFile> files = report_assets();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  return file == files.end() ? std::string_view() : file->text;
}

}  // namespace sandcheck::reports
