#include "reports/markdown.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "reports/text.hpp"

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

}  // namespace

std::string text(std::string_view plain) {
  const std::string line = printable(plain);
  std::string result;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    const bool joins_next = i + 1 < line.size() && line[i + 1] != ' ';
    if (letter == '<' || letter == '>' || letter == '&') {
      result += fmt::format("&#{};", static_cast<int>(letter));
    } else if (std::string_view("\\`*_[]|#~$").find(letter) != std::string_view::npos ||
               (letter == '.' && result.ends_with("www")) || (letter == ':' && joins_next)) {
      result += {'\\', letter};
    } else {
      // An escape does not stop a mention, but an invisible joiner does.
      result += letter == '@' ? "@&#8288;" : std::string(1, letter);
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
