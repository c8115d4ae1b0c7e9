#pragma once

#include <string>
#include <string_view>

#include "scenarios/text/limits.hpp"

namespace sandcheck {

/// The bytes of a text file or pipe. Throws BadInput.
std::string read_text(const std::string& path, const Limit& limit = limits::file_bytes);

inline constexpr std::string_view standard_input_name = "<stdin>";
std::string read_standard_input();

/// The text without its byte-order mark. Throws BadInput unless it is UTF-8.
std::string_view require_utf8(std::string_view text, const std::string& file);

/// Where a byte of `text` lies. Columns count characters.
Location locate(std::string_view text, std::size_t offset, const std::string& file);

/// The text with a space for each control character, so that it is safe on one line of a terminal.
std::string on_one_line(std::string_view text);

}  // namespace sandcheck
