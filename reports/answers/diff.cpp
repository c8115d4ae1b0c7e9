#include "reports/answers/answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json.hpp>

#include "reports/text/summary.hpp"
#include "reports/text/text.hpp"

namespace sandcheck::reports {
namespace {

std::string difference_text(const sim::Difference& difference, const sim::DiffResult& result) {
  std::string text = wrapped(fmt::format("{}: {}", word(difference.direction), difference.summary));
  if (!difference.option.empty())
    text += wrapped(fmt::format("The option {} accounts for it.", difference.option), 2);
  for (std::size_t side = 0; side < result.names.size(); ++side) {
    if (!difference.reasons[side].empty())
      text += wrapped(fmt::format("In {}, {}.", result.names[side], difference.reasons[side]), 2);
  }
  constexpr std::size_t most_named = 60;
  if (!difference.likewise.empty())
    text += wrapped(fmt::format("Likewise at {}.", some_of(difference.likewise, most_named)), 2);
  return text + indented(difference.scenario, 4) + '\n';
}

std::string diff_verdict(const sim::DiffResult& result) {
  if (result.differences.empty()) {
    return result.complete() ? "SAME: no scenario of that search tells them apart"
                             : "NO VERDICT: " + result.shortfall;
  }
  const auto going = [&](sim::Direction direction) {
    return std::ranges::count(result.differences, direction, &sim::Difference::direction);
  };
  return fmt::format("DIFFERENT in {}{}: {} is wider in {} and narrower in {}",
                     result.complete() ? "" : "at least ", counted(result.differences.size(), "way"),
                     result.names[1], going(sim::Direction::wider), going(sim::Direction::narrower));
}

}  // namespace

std::string diff_text(const sim::DiffResult& result) {
  std::string text;
  for (const sim::Difference& difference : result.differences) text += difference_text(difference, result);
  if (!result.complete() && !text.empty())
    text += wrapped(fmt::format("There may be more: {}.", result.shortfall));
  return text +
         wrapped(fmt::format("Searched {}: {}.", counted(result.states, "pair of states", "pairs of states"),
                             result.scope)) +
         wrapped(diff_verdict(result));
}

std::string diff_json(const sim::DiffResult& result) {
  boost::json::array differences;
  for (const sim::Difference& difference : result.differences) {
    const auto side = [&](std::size_t index) {
      return boost::json::object{{"outcome", word(difference.answers[index])},
                                 {"because", difference.reasons[index]},
                                 {"scenario", valid_utf8(difference.witnesses[index].scenario)}};
    };
    boost::json::array likewise;
    for (const std::string& name : difference.likewise) likewise.emplace_back(valid_utf8(name));
    differences.push_back(boost::json::object{{"summary", valid_utf8(difference.summary)},
                                              {"direction", word(difference.direction)},
                                              {"option", difference.option},
                                              {"scenario", valid_utf8(difference.scenario)},
                                              {"likewise", likewise},
                                              {"left", side(0)},
                                              {"right", side(1)}});
  }
  return boost::json::serialize(boost::json::object{
      {"same", result.complete() && result.differences.empty()},
      {"complete", result.complete()},
      {"shortfall", valid_utf8(result.shortfall)},
      {"left", valid_utf8(result.names[0])},
      {"right", valid_utf8(result.names[1])},
      {"states", result.states},
      {"scope", valid_utf8(result.scope)},
      {"scenario", result.differences.empty() ? "" : valid_utf8(result.differences.front().scenario)},
      {"differences", differences}});
}

std::vector<TestCase> diff_cases(const sim::DiffResult& result, std::optional<sim::Direction> only) {
  std::vector<TestCase> cases{{"diff", "the search is complete",
                               result.complete() ? Label::pass : Label::inconclusive, result.shortfall}};
  for (const sim::Difference& difference : result.differences) {
    cases.push_back({"diff", difference.summary, counts(difference, only) ? Label::fail : Label::pass,
                     std::string(word(difference.direction)), difference.scenario});
  }
  return cases;
}

}  // namespace sandcheck::reports
