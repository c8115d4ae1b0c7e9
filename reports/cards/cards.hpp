#pragma once

#include <span>
#include <string>
#include <vector>

#include "scenarios/language/scenario.hpp"
#include "scenarios/results/sheet.hpp"

namespace sandcheck::reports {

/// A scenario as a person runs it.
struct Card {
  std::vector<SheetRow> rows;  ///< its header lines, steps and controls; never empty
  std::string fixture_commands;
};

std::vector<Card> cards_of(std::span<const Scenario> scenarios);

std::string cards_csv(std::span<const Card> cards);
/// The page ends with the fixture script.
std::string cards_markdown(std::span<const Card> cards);
std::string fixture_script(std::span<const Card> cards);

}  // namespace sandcheck::reports
