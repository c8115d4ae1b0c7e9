#include "reports/answers/answers.hpp"

#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "reports/text/text.hpp"
#include "scenarios/language/print.hpp"

namespace sandcheck::reports {
namespace {

using PolicyRows = std::vector<sim::PolicyRow>;

/// Each remark goes below its row, where it has room.
std::string policy_section(std::string heading, const PolicyRows& rows) {
  std::vector<TextRow> cells{{std::move(heading), "EFFECT", "FROM", "KEY"}};
  for (const sim::PolicyRow& row : rows)
    cells.push_back({row.subject, row.effect, row.file, row.key.empty() ? "-" : row.key});
  const std::string table = text_table(cells);
  std::size_t begin = table.find('\n') + 1;
  std::string text = '\n' + table.substr(0, begin);
  for (const sim::PolicyRow& row : rows) {
    const std::size_t end = table.find('\n', begin) + 1;
    text += table.substr(begin, end - begin) + (row.remark.empty() ? "" : wrapped("^ " + row.remark, 2));
    begin = end;
  }
  return text;
}

std::string closing_notes(const std::vector<std::string>& notes) {
  std::string text = notes.empty() ? "" : "\n";
  for (const std::string& note : notes) text += wrapped(note);
  return text;
}

boost::json::array policy_array(const PolicyRows& rows) {
  boost::json::array array;
  for (const sim::PolicyRow& row : rows) {
    array.push_back({{"subject", valid_utf8(row.subject)},
                     {"effect", row.effect},
                     {"file", valid_utf8(row.file)},
                     {"key", row.key},
                     {"remark", valid_utf8(row.remark)}});
  }
  return array;
}

boost::json::array texts_array(const std::vector<std::string>& texts) {
  boost::json::array array;
  for (const std::string& text : texts) array.emplace_back(valid_utf8(text));
  return array;
}

}  // namespace

std::string explanation_text(const sim::PolicyTable& table) {
  return fmt::format("The policy of a sandboxed session ({})\n{}{}{}{}", table.design,
                     policy_section("SWITCH", table.switches), policy_section("PATH", table.paths),
                     policy_section("HOST", table.hosts), closing_notes(table.notes));
}

std::string explanation_text(const sim::Ruling& ruling) {
  std::vector<TextRow> rows{{"because", fmt::format("{} ({})", ruling.because, word(ruling.mark))}};
  if (!ruling.key.empty()) rows.push_back({"from", fmt::format("{}: {}", ruling.file, ruling.key)});
  rows.push_back({"for", fmt::format("a new session, {}", ruling.design)});
  return fmt::format("{} => {}\n{}{}", printable(to_text(ruling.operation)), word(ruling.outcome),
                     text_table(rows, 2), closing_notes(ruling.notes));
}

std::string explanation_json(const sim::PolicyTable& table) {
  return boost::json::serialize(boost::json::object{{"design", table.design},
                                                    {"switches", policy_array(table.switches)},
                                                    {"paths", policy_array(table.paths)},
                                                    {"hosts", policy_array(table.hosts)},
                                                    {"notes", texts_array(table.notes)}});
}

std::string explanation_json(const sim::Ruling& ruling) {
  return boost::json::serialize(boost::json::object{{"operation", to_text(ruling.operation)},
                                                    {"outcome", word(ruling.outcome)},
                                                    {"because", valid_utf8(ruling.because)},
                                                    {"mark", word(ruling.mark)},
                                                    {"file", valid_utf8(ruling.file)},
                                                    {"key", ruling.key},
                                                    {"design", ruling.design},
                                                    {"notes", texts_array(ruling.notes)}});
}

}  // namespace sandcheck::reports
