#include "scenarios/results/sheet.hpp"

#include <csv.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "scenarios/text/text_file.hpp"

namespace sandcheck {
namespace {

struct SheetColumn {
  std::string_view name;
  std::string SheetRow::* cell;
  bool needed = false;
};

constexpr std::array<SheetColumn, 10> sheet_columns{{{"id", &SheetRow::id, true},
                                                     {"card", &SheetRow::card},
                                                     {"title", &SheetRow::title},
                                                     {"step", &SheetRow::step, true},
                                                     {"action", &SheetRow::action, true},
                                                     {"instruction", &SheetRow::instruction},
                                                     {"command", &SheetRow::command},
                                                     {"expected", &SheetRow::expected},
                                                     {"observed", &SheetRow::observed, true},
                                                     {"notes", &SheetRow::notes}}};

/// Whether a spreadsheet would take the text for a formula, or for an apostrophe that guards one.
bool needs_guard(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r'").find(text[first]) != std::string_view::npos;
}

std::string csv_field(const std::string& text) {
  std::string guarded = needs_guard(text) ? '\'' + text : text;
  if (guarded.find_first_of(",;\t\"\r\n") == std::string::npos) return guarded;
  std::string field(csv_write(nullptr, 0, guarded.data(), guarded.size()), ' ');
  csv_write(field.data(), field.size(), guarded.data(), guarded.size());
  return field;
}

std::string cell_text(std::string field) {
  boost::replace_all(field, "\u00a0", " ");
  const std::string text = boost::trim_copy(on_one_line(field));
  return text.starts_with('\'') && needs_guard(text.substr(1)) ? text.substr(1) : text;
}

using Record = std::vector<std::string>;

struct Grid {
  std::vector<Record> records = std::vector<Record>(1);
  int last_terminator = 0;
  bool ends_in_quotes = false;
};

void take_csv_field(void* bytes, std::size_t size, void* grid) {
  static_cast<Grid*>(grid)->records.back().emplace_back(static_cast<const char*>(bytes), size);
}

void end_csv_record(int terminator, void* context) {
  Grid& grid = *static_cast<Grid*>(context);
  const bool second_half_of_crlf =
      terminator == '\n' && grid.last_terminator == '\r' && grid.records.back().empty();
  if (!second_half_of_crlf) grid.records.emplace_back();
  grid.last_terminator = terminator;
}

Grid split_csv(std::string_view text, char separator) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL | CSV_APPEND_NULL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> release(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
  Grid grid;
  if (csv_parse(&parser, text.data(), text.size(), take_csv_field, end_csv_record, &grid) != text.size()) {
    throw std::bad_alloc();
  }
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
  grid.ends_in_quotes = csv_fini(&parser, take_csv_field, end_csv_record, &grid) != 0;
  return grid;
}

auto is_heading_of(const SheetColumn& column) {
  return [name = column.name](const std::string& field) { return same_word(cell_text(field), name); };
}

bool is_heading_row(const Record& record) {
  return std::ranges::all_of(sheet_columns, [&](const SheetColumn& column) {
    return !column.needed || std::ranges::any_of(record, is_heading_of(column));
  });
}

std::vector<SheetRow> rows_below(const Grid& grid, std::size_t heading_row, const std::string& file) {
  const Record& headings = grid.records[heading_row];
  std::vector<SheetRow> rows(grid.records.size() - heading_row - 1);
  for (const SheetColumn& column : sheet_columns) {
    if (std::ranges::count_if(headings, is_heading_of(column)) > 1) {
      throw BadInput({file, static_cast<std::uint32_t>(heading_row + 1)},
                     fmt::format("two columns are named `{}`", column.name), "rename one");
    }
    const auto place =
        static_cast<std::size_t>(std::ranges::find_if(headings, is_heading_of(column)) - headings.begin());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Record& record = grid.records[heading_row + 1 + i];
      rows[i].number = static_cast<std::uint32_t>(heading_row + 2 + i);
      if (place < std::min(record.size(), headings.size())) rows[i].*column.cell = cell_text(record[place]);
    }
  }
  // Blank rows, remarks and the headings of a second page say nothing of a step.
  std::erase_if(rows, [](const SheetRow& row) {
    return (row.action.empty() && row.observed.empty()) || same_word(row.action, "action");
  });
  return rows;
}

}  // namespace

std::string sheet_csv(std::span<const SheetRow> rows) {
  Record fields(sheet_columns.size());
  std::ranges::transform(sheet_columns, fields.begin(), &SheetColumn::name);
  std::string csv = fmt::format("{}\n", fmt::join(fields, ","));
  for (const SheetRow& row : rows) {
    std::ranges::transform(sheet_columns, fields.begin(),
                           [&](const SheetColumn& column) { return csv_field(row.*column.cell); });
    csv += fmt::format("{}\n", fmt::join(fields, ","));
  }
  // Excel reads UTF-8 only after a byte-order mark, which some other tools take for part of a heading.
  const bool is_ascii = std::ranges::all_of(csv, [](unsigned char byte) { return byte < 0x80; });
  return is_ascii ? csv : "\ufeff" + csv;
}

std::vector<SheetRow> parse_sheet(std::string_view text, const std::string& file) {
  text = require_utf8(text, file);
  for (const char separator : {',', ';', '\t', '|'}) {
    const Grid grid = split_csv(text, separator);
    const auto headings = std::ranges::find_if(grid.records, is_heading_row);
    if (headings == grid.records.end()) continue;
    if (grid.ends_in_quotes) {
      throw BadInput({file, static_cast<std::uint32_t>(grid.records.size())},
                     "a quote in this row is never closed");
    }
    return rows_below(grid, headings - grid.records.begin(), file);
  }
  throw BadInput({file, 1}, "no row has the headings `id`, `step`, `action` and `observed`",
                 "fill in the file that `generate --format csv` writes, and save it as CSV");
}

}  // namespace sandcheck
