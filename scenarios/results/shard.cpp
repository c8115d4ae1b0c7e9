#include "scenarios/results/shard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>

#include "scenarios/language/print.hpp"

namespace sandcheck {
namespace {

constexpr std::size_t most_shards = 10'000;

std::size_t shard_number(std::string_view text) { return number_from<std::size_t>(text).value_or(0); }

}  // namespace

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  Shard shard{.index = shard_number(text.substr(0, slash)),
              .count = slash == std::string_view::npos ? 0 : shard_number(text.substr(slash + 1))};
  if (shard.index == 0 || shard.index > shard.count || shard.count > most_shards) {
    throw BadInput({"--shard"}, fmt::format("`{}` names no shard", text),
                   fmt::format("write I/N, such as 2/4, with I from 1 to N and N at most {}", most_shards));
  }
  return shard;
}

std::vector<Scenario> deal(std::vector<Scenario> suite, Shard& shard) {
  boost::crc_32_type digest;
  std::vector<Scenario> hand;
  for (std::size_t i = 0; i < suite.size(); ++i) {
    const std::string text = to_text(suite[i]);
    digest.process_bytes(text.data(), text.size());
    if (shard.holds(i)) hand.push_back(std::move(suite[i]));
  }
  shard.suite_size = suite.size();
  shard.suite_digest = fmt::format("{:08x}", digest.checksum());
  return hand;
}

std::vector<ScenarioResult> gather(std::vector<std::vector<ScenarioResult>> shards) {
  std::size_t rounds = 0;
  for (const auto& hand : shards) rounds = std::max(rounds, hand.size());
  std::vector<ScenarioResult> whole;
  for (std::size_t round = 0; round < rounds; ++round) {
    for (auto& hand : shards) {
      if (round < hand.size()) whole.push_back(std::move(hand[round]));
    }
  }
  return whole;
}

}  // namespace sandcheck
