#include "reports/text/simulator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/text/text.hpp"
#include "scenarios/language/print.hpp"

namespace sandcheck::reports {
namespace {

std::string entries_cell(const Settings& settings, List list) {
  if (!settings.is_set(list)) return "-";
  std::vector<std::string> entries;
  for (const std::string& entry : settings.entries(list)) entries.push_back(language::as_word(entry));
  return entries.empty() ? "(empty)" : fmt::to_string(fmt::join(entries, " "));
}

std::string sides_table(const model::Shared& shared) {
  const Settings project = settings_of(shared, Side::project);
  std::vector<TextRow> rows{{"SETTING", "PROJECT", "MANAGED"}};
  for (const Switch key : every<Switch>) {
    const auto managed = shared.managed->get(key);
    rows.push_back({std::string(word(key)),
                    std::string(exists_on(Side::project, key) ? on_off(project.is_on(key)) : "-"),
                    std::string(managed ? on_off(*managed) : "-")});
  }
  for (const List list : every<List>) {
    rows.push_back(
        {std::string(word(list)), entries_cell(project, list), entries_cell(*shared.managed, list)});
  }
  rows.push_back(
      {"source", "-", fmt::format("{}{}", word(shared.source), shared.undetermined ? ", undetermined" : "")});
  return text_table(rows, 2);
}

std::string policy_cell(const model::Shared& shared, const model::Session& session) {
  if (!is_live(session)) return "-";
  if (!is_stale(shared, session)) return "fresh";
  const std::vector<Step> missed = steps::between(Side::project, *session.held, *shared.saved);
  return fmt::format("stale: lacks `{}`{}", to_text(missed.at(0)),
                     missed.size() == 1 ? "" : " and " + counted(missed.size() - 1, "more edit"));
}

std::string sessions_table(const model::Simulator& simulator) {
  const model::World& world = simulator.world();
  if (world.sessions.empty()) return "  no sessions\n";
  std::vector<TextRow> rows{{"SESSION", "PHASE", "STATUS", "SWITCH", "HISTORY", "POLICY"}};
  for (const auto& [name, session] : world.sessions) {
    rows.push_back(
        {name, std::string(word(session.phase)),
         std::string(word(simulator.model().status(world.shared, session))),
         is_live(session) ? fmt::format("{}{}", on_off(session.on), session.chosen ? ", chosen" : "") : "-",
         std::to_string(session.history), policy_cell(world.shared, session)});
  }
  return text_table(rows, 2);
}

}  // namespace

std::string consequence_text(const sim::Consequence& consequence) {
  const auto& [line, answer, changes, because, mark] = consequence;
  std::string text;
  if (line.expected && *line.expected != answer) {
    text = fmt::format("{}, but you expected {}: {}\n", to_text(answer), to_text(*line.expected), because);
  } else if (answer.outcome == Outcome::refused) {
    text = fmt::format("refused: {}\n", because);
  } else if (answer.outcome != Outcome::ok) {
    text = to_text(answer) + '\n';
  } else if (changes.empty()) {
    text = "ok\n";
  }
  for (const std::string& change : changes) text += change + '\n';
  return indented(text, 2);
}

std::string reason_text(const sim::Consequence& consequence) {
  return wrapped(fmt::format("{} => {}, because {} ({})", to_text(consequence.line.step),
                             to_text(consequence.answer), consequence.because, word(consequence.mark)),
                 2);
}

std::string world_text(const sim::Workbench& bench) {
  const Header& header = bench.scenario().header;
  const model::Shared& shared = bench.simulator().world().shared;
  std::string machine = fmt::format("profile {}, platform {}, host {}\n", profile_of(header).name,
                                    word(platform_of(header)), word(shared.host));
  for (const auto& [option, value] : header.options) machine += fmt::format("option {}\n", to_text(value));
  for (const auto& [path, target] : bench.simulator().model().site().links.all()) {
    machine += to_text(steps::link(path, target)) + '\n';
  }
  return fmt::format("{}\n{}\n{}", indented(machine, 2), sides_table(shared),
                     sessions_table(bench.simulator()));
}

}  // namespace sandcheck::reports
