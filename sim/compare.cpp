#include "sim/compare.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

namespace sandcheck::sim {
namespace {

using model::Reaction;

struct OneSide {
  model::Shared shared;
  model::Session session;

  bool operator==(const OneSide&) const = default;
};

using BothSides = std::array<OneSide, 2>;

std::size_t hash_value(const OneSide& side) {
  std::size_t hash = hash_value(side.shared);
  boost::hash_combine(hash, hash_value(side.session));
  return hash;
}

/// Takes the steps of an alphabet in one design.
class Player {
 public:
  Player(model::Model& model, std::span<const Step> alphabet) : model_(&model), alphabet_(alphabet) {
    for (const Step& step : alphabet) {
      requests_.push_back(step.verb == Verb::operate
                              ? std::optional(model::Request(step.operation, model.site()))
                              : std::nullopt);
    }
  }

  Reaction take(const OneSide& from, std::size_t letter) {
    const Step& step = alphabet_[letter];
    if (step.verb == Verb::show_default)
      return {from.shared, from.session, from.shared.default_on ? Outcome::on : Outcome::off};
    if (names_session(step.verb)) {
      const std::optional<model::Request>& request = requests_[letter];
      return model_->act(from.shared, from.session, {step.verb, step.launch, request ? &*request : nullptr});
    }
    const auto [change, is_new] = changes_.try_emplace({from.shared, letter});
    if (is_new) change->second = model_->change(from.shared, step);
    const Reaction& changed = change->second;
    return {changed.shared, model_->hear(changed.shared, from.session, changed.notice).session};
  }

 private:
  model::Model* model_;
  std::span<const Step> alphabet_;
  std::vector<std::optional<model::Request>> requests_;
  boost::unordered_flat_map<std::pair<model::Shared, std::size_t>, Reaction> changes_;
};

/// The two sides' settings are interned apart, so only what does not point to them can be compared.
bool look_alike(const BothSides& pair) {
  const auto looks = [](const OneSide& side) {
    return std::tuple(side.shared.default_on, side.session.phase, side.session.on, side.session.chosen,
                      is_stale(side.shared, side.session));
  };
  return looks(pair[0]) == looks(pair[1]);
}

struct PairNode {
  BothSides state;
  std::size_t parent = 0;
  const Step* step = nullptr;
  const Step* cause = nullptr;
};

OneSide standing_of(const model::Simulator& simulator, const std::string& session) {
  const model::World& world = simulator.world();
  const auto found = world.sessions.find(session);
  return {world.shared, found == world.sessions.end() ? model::Session()
                                                      : static_cast<const model::Session&>(found->second)};
}

}  // namespace

Compared compare(const std::array<const model::Simulator*, 2>& sides, const Comparison& comparison,
                 const std::function<bool(const Disagreement&)>& found) {
  std::vector alphabet{steps::in({}, Verb::status), steps::in({}, Verb::prompt), steps::show_default()};
  const std::size_t observations = alphabet.size();
  alphabet.insert(alphabet.end(), comparison.alphabet.begin(), comparison.alphabet.end());
  for (Step& step : alphabet) step.session = names_session(step.verb) ? comparison.session : "";
  std::array players{Player(sides[0]->model(), alphabet), Player(sides[1]->model(), alphabet)};

  std::vector<PairNode> nodes{
      {{standing_of(*sides[0], comparison.session), standing_of(*sides[1], comparison.session)}}};
  boost::unordered_flat_set<BothSides> seen{nodes.front().state};
  const auto steps_to = [&](std::size_t node, const Step& last) {
    std::vector path{last};
    for (; node != 0; node = nodes[node].parent) path.push_back(*nodes[node].step);
    std::ranges::reverse(path);
    return path;
  };
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (nodes.size() > comparison.most_states) return {nodes.size(), false};
    const PairNode node = nodes[index];
    bool told_apart = false;
    for (std::size_t letter = 0; letter < alphabet.size(); ++letter) {
      if (letter == observations && told_apart && !comparison.past_observations) break;
      const Step& step = alphabet[letter];
      const std::array then{players[0].take(node.state[0], letter), players[1].take(node.state[1], letter)};
      const BothSides next{{{then[0].shared, then[0].session}, {then[1].shared, then[1].session}}};
      if (then[0].outcome != then[1].outcome) {
        told_apart = true;
        if (!found({&step, node.cause, then, [&] { return steps_to(index, step); }}))
          return {nodes.size(), false};
      } else if (next != node.state && seen.insert(next).second) {
        const Step* const cause = look_alike(node.state) ? &step : node.cause;
        nodes.push_back({next, index, &step, look_alike(next) ? nullptr : cause});
      }
    }
  }
  return {nodes.size(), true};
}

}  // namespace sandcheck::sim
