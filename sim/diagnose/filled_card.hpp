#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scenarios/language/scenario.hpp"
#include "scenarios/results/sheet.hpp"

namespace sandcheck::sim {

/// What a tester wrote in a row.
struct Entry {
  const SheetRow* row = nullptr;
  std::optional<Answer> observed;  ///< none if it is blank, or says that the tester could not tell
  bool skipped = false;
};

struct Control {
  Operation operation;
  Entry entry;
};

/// One scenario of a sheet, with an entry for each of its lines.
struct FilledCard {
  Scenario scenario;
  std::vector<Entry> entries;
  std::vector<Control> controls;
};

struct FilledSheet {
  std::vector<FilledCard> cards;
  std::vector<std::string> lost_cards;  ///< such as "card 3 of 25"
};

/// The result points into `rows`. Throws BadInput if a card's steps are not the generated ones.
FilledSheet read_cards(std::span<const SheetRow> rows, const std::string& file);

}  // namespace sandcheck::sim
