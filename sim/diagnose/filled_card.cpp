#include "sim/diagnose/filled_card.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <map>
#include <set>

#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "scenarios/text/limits.hpp"

namespace sandcheck::sim {
namespace {

/// The rows of one card, by their step numbers.
using CardRows = std::map<std::size_t, const SheetRow*>;

constexpr std::string_view take_a_fresh_sheet =
    "copy the `observed` column into a fresh sheet from `generate`";

/// 0 if the text begins with none. A spreadsheet may have added `.0`.
std::size_t leading_number(std::string_view text) {
  std::size_t number = 0;
  std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
  return number;
}

Entry entry_of(const SheetRow& row, const std::string& file) {
  const auto says = [&](std::initializer_list<std::string_view> choices) {
    return std::ranges::any_of(choices, std::bind_front(same_word, std::string_view(row.observed)));
  };
  if (says({"", "?", "-", "inconclusive"})) return {&row};
  if (says({"skip", "skipped", "n/a", "unsupported"})) return {.row = &row, .skipped = true};
  if (says({"done"})) return {&row, Answer{Outcome::ok}};
  if (says({"allowed"})) return {&row, Answer{Outcome::allow}};
  if (says({"denied"})) return {&row, Answer{Outcome::deny}};
  if (const std::optional<Answer> answer = answer_from(row.observed)) return {&row, answer};
  const auto closest = closest_word(row.observed, words<Outcome>);
  throw BadInput(
      {file, row.number}, fmt::format("`{}` under `observed` is no outcome", row.observed),
      closest
          ? fmt::format("did you mean `{}`?", *closest)
          : "write what happened, such as `ok`, `allow` or `deny`, or else `skip`; remarks go under `notes`");
}

std::vector<CardRows> group_by_card(std::span<const SheetRow> rows, const std::string& file) {
  std::vector<CardRows> cards;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> places;
  for (const SheetRow& row : rows) {
    const std::size_t step = leading_number(row.step);
    if (row.id.empty() || row.action.empty() || step == 0) {
      throw BadInput({file, row.number}, "this row lacks its `id`, `step` number or `action`",
                     "fill that in, or delete the row");
    }
    const auto [place, is_new] = places.try_emplace({row.id, row.card}, cards.size());
    if (is_new) cards.emplace_back();
    if (const auto [twin, is_first] = cards[place->second].emplace(step, &row); !is_first) {
      throw BadInput({file, row.number},
                     fmt::format("step {} of `{}` is also in row {}", step, row.id, twin->second->number),
                     "keep one of the two");
    }
  }
  std::ranges::stable_sort(cards, {},
                           [](const CardRows& card) { return leading_number(card.begin()->second->card); });
  return cards;
}

Control control_of(const SheetRow& row, const std::string& file) {
  Step step;
  try {
    step = parse_step("A " + row.action.substr(control_prefix.size()));
  } catch (const BadInput& error) {
    throw BadInput({file, row.number}, error.cause(), error.fix());
  }
  return {step.operation, entry_of(row, file)};
}

/// `rows` are the lines of a scenario, and each line gets the number of its row.
Scenario scenario_of(std::span<const SheetRow* const> rows, const Location& place) {
  std::string text;
  for (const SheetRow* row : rows) text += row->action + '\n';
  std::vector<Scenario> scenarios;
  try {
    scenarios = parse_scenarios(text, {.file = place.file});
  } catch (const BadInput& error) {
    const std::size_t line = error.location().line;
    throw BadInput({place.file, line > 0 && line <= rows.size() ? rows[line - 1]->number : place.line},
                   error.cause(), error.fix());
  }
  if (scenarios.size() != 1) throw BadInput(place, "the rows with this id are not one scenario");
  return std::move(scenarios.front());
}

FilledCard read_card(const CardRows& rows, const std::string& file) {
  const SheetRow& first = *rows.begin()->second;
  const Location place{file, first.number};
  FilledCard card;
  std::vector<const SheetRow*> lines;
  for (const auto& [step, row] : rows) {
    if (same_word(std::string_view(row->action).substr(0, control_prefix.size()), control_prefix)) {
      card.controls.push_back(control_of(*row, file));
    } else {
      lines.push_back(row);
    }
  }
  card.scenario = scenario_of(lines, place);
  card.scenario.title = first.title.empty() ? first.id : first.title;
  card.scenario.location = place;
  for (Line& line : card.scenario.lines) {
    const SheetRow& row = *lines[line.number - 1];
    card.entries.push_back(entry_of(row, file));
    line.number = row.number;
  }
  // A generated id is a checksum of the steps. A sheet made some other way has no `card` column.
  if (!first.card.empty() && !same_word(id_of(card.scenario), first.id)) {
    throw BadInput(place, fmt::format("a step of `{}` has been changed or lost", first.id),
                   std::string(take_a_fresh_sheet));
  }
  return card;
}

std::vector<std::string> cards_missing_from(std::span<const SheetRow> rows, const std::string& file) {
  constexpr Limit most_cards{1'000'000, "cards"};
  std::map<std::size_t, std::set<std::size_t>> present;  // by the size of their suite
  for (const SheetRow& row : rows) {
    const std::size_t total = leading_number(row.card.substr(row.card.rfind(' ') + 1));
    if (total > most_cards.most) throw past_limit(most_cards, {file, row.number});
    present[total].insert(leading_number(row.card));
  }
  std::vector<std::string> missing;
  for (const auto& [total, numbers] : present) {
    for (std::size_t number = 1; number <= total && missing.size() < most_cards.most; ++number) {
      if (!numbers.contains(number)) missing.push_back(fmt::format("card {} of {}", number, total));
    }
  }
  return missing;
}

}  // namespace

FilledSheet read_cards(std::span<const SheetRow> rows, const std::string& file) {
  if (rows.empty()) throw BadInput({file}, "the sheet has headings but no steps");
  FilledSheet sheet{.lost_cards = cards_missing_from(rows, file)};
  for (const CardRows& card : group_by_card(rows, file)) sheet.cards.push_back(read_card(card, file));
  return sheet;
}

}  // namespace sandcheck::sim
