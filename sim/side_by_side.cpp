#include "sim/side_by_side.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

#include "sim/player.hpp"

namespace sandcheck::sim {
namespace {

using BothSides = std::array<Standpoint, 2>;

/// The two sides' settings are interned apart, so only what does not point to them can be compared.
bool look_alike(const BothSides& pair) {
  const auto looks = [](const Standpoint& side) {
    return std::tuple(side.shared.default_on, side.session.phase, side.session.on, side.session.chosen,
                      is_stale(side.shared, side.session));
  };
  return looks(pair[0]) == looks(pair[1]);
}

struct PairNode {
  BothSides state;
  std::size_t parent = 0;
  Letter letter = 0;
  const Step* cause = nullptr;
};

const Step* cause_of(const PairNode& from, const Step* step, const BothSides& next) {
  if (look_alike(next)) return nullptr;
  return look_alike(from.state) ? step : from.cause;
}

std::vector<Step> path_through(const std::vector<PairNode>& nodes, std::size_t node, Letter last,
                               const Player& player, const std::string& session) {
  std::vector path{player.step(last, session)};
  for (; node != 0; node = nodes[node].parent) path.push_back(player.step(nodes[node].letter, session));
  std::ranges::reverse(path);
  return path;
}

}  // namespace

SideBySideSearch run_side_by_side(const std::array<const model::Simulator*, 2>& sides, const SideBySide& plan,
                                  const std::function<bool(const Disagreement&)>& found) {
  std::vector alphabet{steps::in({}, Verb::status), steps::in({}, Verb::prompt), steps::show_default()};
  const std::size_t observations = alphabet.size();
  alphabet.insert(alphabet.end(), plan.alphabet.begin(), plan.alphabet.end());
  Player left(sides[0]->model(), alphabet);
  Player right(sides[1]->model(), alphabet);

  const std::string& session = plan.session;
  std::vector<PairNode> nodes{{{standpoint_of(*sides[0], session), standpoint_of(*sides[1], session)}}};
  boost::unordered_flat_set<BothSides> seen{nodes.front().state};
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (nodes.size() > plan.most_states) return {nodes.size(), false};
    const PairNode node = nodes[index];
    bool told_apart = false;
    for (Letter letter = 0; letter < left.letters(); ++letter) {
      if (letter == observations && told_apart && !plan.past_observations) break;
      const Step* const step = &left.step(letter);
      const std::array then{left.take(node.state[0], letter), right.take(node.state[1], letter)};
      const BothSides next{standpoint_after(then[0]), standpoint_after(then[1])};
      if (then[0].outcome != then[1].outcome) {
        told_apart = true;
        if (!found(
                {step, node.cause, then, [&] { return path_through(nodes, index, letter, left, session); }}))
          return {nodes.size(), false};
      } else if (next != node.state && seen.insert(next).second) {
        nodes.push_back({next, index, letter, cause_of(node, step, next)});
      }
    }
  }
  return {nodes.size(), true};
}

}  // namespace sandcheck::sim
