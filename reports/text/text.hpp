#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sandcheck::reports {

/// One line that a terminal shows as it is. Control characters, changes of direction and bytes that are not
/// UTF-8 are spelt out, as `\x1b` or `\u202e`.
std::string printable(std::string_view text);
/// The same, but line breaks stay.
std::string printable_lines(std::string_view text);
/// Spells out only the bytes that are not UTF-8, which JSON cannot hold.
std::string valid_utf8(std::string_view text);

/// How many columns of a terminal the text takes.
std::size_t display_width(std::string_view text);

/// Each line made printable, moved right and ended.
std::string indented(std::string_view lines, std::size_t indent);
/// One paragraph made printable, broken at spaces to fit a terminal, moved right and ended.
std::string wrapped(std::string_view paragraph, std::size_t indent = 0);

using TextRow = std::vector<std::string>;

/// Rows with their columns aligned and their cells made printable. Rows may differ in length; the last cell
/// of a row does not widen its column.
std::string text_table(const std::vector<TextRow>& rows, std::size_t indent = 0);

}  // namespace sandcheck::reports
