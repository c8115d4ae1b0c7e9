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
  const auto steps_to = [&](std::size_t node, Letter last) {
    std::vector path{left.step(last, session)};
    for (; node != 0; node = nodes[node].parent) path.push_back(left.step(nodes[node].letter, session));
    std::ranges::reverse(path);
    return path;
  };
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
        if (!found({step, node.cause, then, [&] { return steps_to(index, letter); }}))
          return {nodes.size(), false};
      } else if (next != node.state && seen.insert(next).second) {
        const Step* const cause = look_alike(node.state) ? step : node.cause;
        nodes.push_back({next, index, letter, look_alike(next) ? nullptr : cause});
      }
    }
  }
  return {nodes.size(), true};
}

}  // namespace sandcheck::sim
