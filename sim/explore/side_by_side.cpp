#include "sim/explore/side_by_side.hpp"

#include "sim/explore/stepper.hpp"

namespace sandcheck::sim {
namespace {

using BothSides = std::array<View, 2>;

/// The step since which the two sides have looked different.
const Step* cause_of(const Walk<BothSides>& walk, std::size_t point, const Stepper& stepper) {
  for (const Step* cause = nullptr;; point = walk.points()[point].parent) {
    const auto& [left, right] = walk.points()[point].state;
    if (look_alike(left, right)) return cause;
    if (point == 0) return nullptr;
    cause = &stepper.step(walk.points()[point].letter);
  }
}

}  // namespace

SideBySideSearch run_side_by_side(const std::array<const model::Simulator*, 2>& sides, const SideBySide& plan,
                                  const std::function<bool(const Disagreement&)>& found) {
  std::vector alphabet{steps::in({}, Verb::status), steps::in({}, Verb::prompt), steps::show_default()};
  const std::size_t observations = alphabet.size();
  alphabet.insert(alphabet.end(), plan.alphabet.begin(), plan.alphabet.end());
  Stepper left(sides[0]->model(), alphabet);
  Stepper right(sides[1]->model(), alphabet);

  const std::string& session = plan.session;
  Walk walk(left, BothSides{view_of(*sides[0], session), view_of(*sides[1], session)});
  std::optional<std::size_t> told_apart;  // by an observation
  const bool complete = walk.run(plan.most_states, [&](std::size_t origin, Letter letter, BothSides& state) {
    if (letter >= observations && told_apart == origin && !plan.past_observations) return true;
    const std::array then{left.take(state[0], letter), right.take(state[1], letter)};
    if (then[0].outcome == then[1].outcome) {
      state = {view_after(then[0]), view_after(then[1])};
      return true;
    }
    if (letter < observations) told_apart = origin;
    return found({&left.step(letter), cause_of(walk, origin, left), then, [&] {
                    std::vector<Step> path = walk.steps_to(origin, session);
                    path.push_back(left.step(letter, session));
                    return path;
                  }});
  });
  return {walk.points().size(), complete};
}

}  // namespace sandcheck::sim
