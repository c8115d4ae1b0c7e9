#include "reports/text/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <ranges>

namespace sandcheck::reports {
namespace {

constexpr std::size_t page_width = 100;
constexpr std::size_t column_gap = 2;

/// The first character of a text. `code` is negative for a byte that is not UTF-8.
struct Character {
  std::string_view bytes;
  utf8proc_int32_t code = -1;
};

Character take_character(std::string_view& text) {
  Character character;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &character.code);
  character.bytes = text.substr(0, std::max<utf8proc_ssize_t>(length, 1));
  text.remove_prefix(character.bytes.size());
  return character;
}

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

bool misleads_terminal(utf8proc_int32_t code) {
  const utf8proc_property_t& property = *utf8proc_get_property(code);
  constexpr std::array turns_direction{
      UTF8PROC_BIDI_CLASS_LRE, UTF8PROC_BIDI_CLASS_LRO, UTF8PROC_BIDI_CLASS_RLE,
      UTF8PROC_BIDI_CLASS_RLO, UTF8PROC_BIDI_CLASS_PDF, UTF8PROC_BIDI_CLASS_LRI,
      UTF8PROC_BIDI_CLASS_RLI, UTF8PROC_BIDI_CLASS_FSI, UTF8PROC_BIDI_CLASS_PDI};
  if (std::ranges::count(turns_direction, property.bidi_class) > 0) return true;
  const bool barred_from_xml = code == 0xfffe || code == 0xffff;
  return property.category == UTF8PROC_CATEGORY_CC || property.category == UTF8PROC_CATEGORY_ZL ||
         property.category == UTF8PROC_CATEGORY_ZP || barred_from_xml;
}

template <class Predicate>
std::string spelt_out(std::string_view text, Predicate is_unwanted) {
  if (is_plain_ascii(text)) return std::string(text);
  std::string result;
  while (!text.empty()) {
    const auto [bytes, code] = take_character(text);
    if (code >= 0 && !is_unwanted(code)) {
      result += bytes;
    } else if (bytes.size() == 1) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
    } else {
      result += fmt::format("\\u{:04x}", code);
    }
  }
  return result;
}

}  // namespace

std::string printable(std::string_view text) { return spelt_out(text, misleads_terminal); }

std::string printable_lines(std::string_view text) {
  return spelt_out(text, [](utf8proc_int32_t code) { return code != '\n' && misleads_terminal(code); });
}

std::string valid_utf8(std::string_view text) {
  return spelt_out(text, [](utf8proc_int32_t /*code*/) { return false; });
}

std::size_t display_width(std::string_view text) {
  if (is_plain_ascii(text)) return text.size();
  std::size_t width = 0;
  while (!text.empty()) {
    const utf8proc_int32_t code = take_character(text).code;
    width += code < 0 ? 1 : utf8proc_charwidth(code);
  }
  return width;
}

std::string indented(std::string_view lines, std::size_t indent) {
  if (lines.ends_with('\n')) lines.remove_suffix(1);
  std::string result;
  for (const auto line : std::views::split(lines, '\n')) {
    if (!line.empty()) result.append(indent, ' ');
    result += printable({line.begin(), line.end()});
    result += '\n';
  }
  return result;
}

std::string wrapped(std::string_view paragraph, std::size_t indent) {
  const std::string text = printable(paragraph);
  std::string lines;
  std::size_t column = indent;
  for (const auto piece : std::views::split(text, ' ')) {
    const std::string_view next(piece.begin(), piece.end());
    const std::size_t width = display_width(next);
    if (column > indent) {
      const bool fits = column + width <= page_width;
      lines += fits ? ' ' : '\n';
      if (!fits) column = indent;
    }
    lines += next;
    column += width + 1;
  }
  return indented(lines, indent);
}

std::string text_table(const std::vector<TextRow>& rows, std::size_t indent) {
  std::vector<std::size_t> widths;
  for (const TextRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      // One very long cell pushes its own row aside, not all the others.
      const std::size_t width = display_width(printable(row[i]));
      if (width <= page_width) widths[i] = std::max(widths[i], width);
    }
  }
  std::string table;
  for (const TextRow& row : rows) {
    std::string line(indent, ' ');
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      line += cell;
      line.append(widths[i] - std::min(widths[i], display_width(cell)) + column_gap, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    table += line + '\n';
  }
  return table;
}

}  // namespace sandcheck::reports
