#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sandcheck {

/// A row of the CSV that `generate` writes, a tester fills in and `judge` reads.
struct SheetRow {
  std::string id;
  std::string card;  ///< such as "3 of 25", so that a lost scenario shows
  std::string title;
  std::string step;    ///< its number, so that the rows may be sorted
  std::string action;  ///< a line of the language, or a control
  std::string instruction;
  std::string command;
  std::string expected;
  std::string observed;
  std::string notes;
  std::uint32_t number = 0;  ///< as a spreadsheet counts rows
};

/// Begins the action of a row that repeats a denied operation outside the sandbox.
inline constexpr std::string_view control_prefix = "control: ";

/// No cell of it is a formula to a spreadsheet.
std::string sheet_csv(std::span<const SheetRow> rows);

/// Finds the columns by name, below any rows of titles, whichever separator was saved. Throws BadInput.
std::vector<SheetRow> parse_sheet(std::string_view text, const std::string& file);

}  // namespace sandcheck
