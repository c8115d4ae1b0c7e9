#include "model/vocabulary/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

namespace sandcheck {
namespace {

char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Edit distance in which swapping two neighbours counts once, as that is the commonest slip.
std::size_t slips_between(std::string_view typed, std::string_view meant) {
  std::vector cost(typed.size() + 1, std::vector<std::size_t>(meant.size() + 1));
  const auto same = [&](std::size_t i, std::size_t j) {
    return ascii_lower(typed[i - 1]) == ascii_lower(meant[j - 1]);
  };
  for (std::size_t i = 0; i <= typed.size(); ++i) {
    for (std::size_t j = 0; j <= meant.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] =
          std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), ascii_lower);
  return lower;
}

bool same_word(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, ascii_lower, ascii_lower);
}

std::optional<std::string_view> closest_word(std::string_view text,
                                             std::span<const std::string_view> candidates) {
  std::optional<std::string_view> closest;
  std::size_t fewest = std::max<std::size_t>(1, text.size() / 3) + 1;
  for (const std::string_view candidate : candidates) {
    if (text.size() > 2 * candidate.size()) continue;
    if (const std::size_t slips = slips_between(text, candidate); slips < fewest) {
      fewest = slips;
      closest = candidate;
    }
  }
  return closest;
}

std::string suggestion(std::string_view text, std::span<const std::string_view> candidates) {
  if (const auto closest = closest_word(text, candidates)) return fmt::format("did you mean `{}`?", *closest);
  return fmt::format("use one of: {}", fmt::join(candidates, ", "));
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
  const auto digits = fmt::group_digits(count);
  if (count == 1) return fmt::format("1 {}", singular);
  return plural.empty() ? fmt::format("{} {}s", digits, singular) : fmt::format("{} {}", digits, plural);
}

}  // namespace sandcheck
