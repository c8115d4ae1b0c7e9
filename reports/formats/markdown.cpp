#include "reports/formats/markdown.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "reports/text/text.hpp"

namespace sandcheck::reports::markdown {
namespace {

/// A run of backticks longer than any in the text.
std::string fence_for(std::string_view code, std::size_t least) {
  std::size_t length = least;
  std::size_t run = 0;
  for (const char letter : code) {
    run = letter == '`' ? run + 1 : 0;
    length = std::max(length, run + 1);
  }
  std::string fence(length, '`');
  return fence;
}

bool is_markup(std::string_view line, std::size_t place) {
  const std::string_view before = line.substr(0, place);
  const std::string_view after = line.substr(place + 1);
  switch (line[place]) {
    case '>': return before.empty();
    case '.': return before.ends_with("www");
    case ':': return !after.empty() && after.front() != ' ' && (after.front() < '0' || after.front() > '9');
    default: return std::string_view("\\`*_[]|#~$").find(line[place]) != std::string_view::npos;
  }
}

}  // namespace

std::string text(std::string_view plain) {
  const std::string line = printable(plain);
  std::string result;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    if (letter == '<' || letter == '&') {
      result += letter == '<' ? "&lt;" : "&amp;";
    } else if (letter == '@') {
      result += "@&#8288;";  // an escape does not stop a mention, but an invisible joiner does
    } else {
      if (is_markup(line, i)) result += '\\';
      result += letter;
    }
  }
  return result;
}

std::string cell_code(std::string_view plain) {
  if (plain.empty()) return {};
  const std::string code = boost::replace_all_copy(printable(plain), "|", "\\|");
  const std::string fence = fence_for(code, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", code);
}

std::string block(std::string_view lines, std::string_view language) {
  return fmt::format("{0}{1}\n{2}{0}\n\n", fence_for(lines, 3), language, indented(lines, 0));
}

std::string table(const Row& head, std::span<const Row> rows) {
  if (rows.empty()) return {};
  std::string result =
      fmt::format("| {} |\n|{}|\n", fmt::join(head, " | "), fmt::join(Row(head.size(), "---"), "|"));
  for (const Row& row : rows) result += fmt::format("| {} |\n", fmt::join(row, " | "));
  return result + '\n';
}

std::string table(std::span<const Fact> facts) {
  std::vector<Row> rows;
  for (const Fact& fact : facts) rows.push_back({fact.label, text(fact.text)});
  return table({"", ""}, rows);
}

}  // namespace sandcheck::reports::markdown
