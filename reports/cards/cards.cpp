#include "reports/cards/cards.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "reports/cards/instructions.hpp"
#include "reports/formats/markdown.hpp"
#include "reports/text/assets.hpp"
#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "sim/explore/simulate.hpp"

namespace sandcheck::reports {
namespace {

/// The scenario's header lines, which `judge` needs in order to ask the same model.
std::vector<std::string> header_lines(const Header& header) {
  std::istringstream text(to_text(Scenario{.header = header}));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  lines.erase(lines.begin());  // the title
  return lines;
}

Card card_of(const Scenario& generated, const std::string& place) {
  // Printing spells preloaded settings out as steps.
  const Scenario scenario = parse_scenarios(to_text(generated)).front();
  const std::string id = id_of(scenario);
  const StandIns stand_ins(scenario, id);
  Card card{.fixture_commands = stand_ins.script()};
  const auto next_number = [&] { return card.rows.size() + 1; };
  const auto add_row = [&](std::string action, Instruction instruction, std::string expected) {
    card.rows.push_back({id, place, scenario.title, std::to_string(next_number()), std::move(action),
                         std::move(instruction.text), std::move(instruction.command), std::move(expected)});
  };

  add_row("# a new project", opening_instruction(scenario.header, stand_ins), "");
  for (std::string& line : header_lines(scenario.header)) {
    add_row(std::move(line), {"Nothing to do: this says what the card was made for."}, "");
  }
  const std::vector<Answer> answers = sim::predict(scenario);
  std::set<Operation> controlled;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const Step& step = scenario.lines[i].step;
    add_row(to_text(step),
            instruction_for(step, profile_of(scenario.header).product, stand_ins, next_number()),
            to_text(answers[i]));
    if (step.verb == Verb::operate && answers[i].outcome == Outcome::deny &&
        controlled.insert(step.operation).second) {
      add_row(std::string(control_prefix) + to_text(step.operation),
              control_instruction(step.operation, stand_ins, next_number()),
              std::string(word(Outcome::allow)));
    }
  }
  return card;
}

std::string card_markdown(const Card& card) {
  std::vector<markdown::Row> steps;
  for (const SheetRow& row : card.rows) {
    const std::string command = row.command.empty() ? "" : "<br>" + markdown::cell_code(row.command);
    steps.push_back(
        {row.step, markdown::cell_code(row.action), markdown::text(row.instruction) + command, row.expected});
  }
  const SheetRow& first = card.rows.front();
  return fmt::format("## Card {}: {}\n\nId `{}`\n\n{}", first.card, markdown::text(first.title), first.id,
                     markdown::table({"Step", "Action", "What to do", "Expected"}, steps));
}

}  // namespace

std::vector<Card> cards_of(std::span<const Scenario> scenarios) {
  std::vector<Card> cards;
  for (const Scenario& scenario : scenarios) {
    cards.push_back(card_of(scenario, fmt::format("{} of {}", cards.size() + 1, scenarios.size())));
  }
  return cards;
}

std::string cards_csv(std::span<const Card> cards) {
  std::vector<SheetRow> rows;
  for (const Card& card : cards) rows.insert(rows.end(), card.rows.begin(), card.rows.end());
  return sheet_csv(rows);
}

std::string cards_markdown(std::span<const Card> cards) {
  std::string page(asset("cards.md"));
  for (const Card& card : cards) page += card_markdown(card);
  return page + "## The fixture script\n\n" + markdown::block(fixture_script(cards), "sh");
}

std::string fixture_script(std::span<const Card> cards) {
  std::string script(asset("fixtures.sh"));
  for (const Card& card : cards) script += '\n' + card.fixture_commands;
  return script + "\necho \"The fixtures are in $root\"\n";
}

}  // namespace sandcheck::reports
