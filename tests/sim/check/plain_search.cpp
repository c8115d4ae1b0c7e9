#include "tests/sim/check/plain_search.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <deque>

#include "sim/explore/bound_universe.hpp"

namespace sandcheck::testing {
namespace {

using namespace model;
using WholeWorld = std::pair<Shared, std::vector<Session>>;

class PlainSearch {
 public:
  PlainSearch(const Universe& universe, std::optional<Fault> fault)
      : bound_(universe, fault), real_(bound_.model().catalog()) {}

  PlainResult run() {
    WholeWorld first{bound_.initial().shared, {}};
    for (const auto& [name, session] : bound_.initial().sessions) first.second.push_back(session);
    first.second.resize(bound_.universe().sessions);
    reach(first, 0);
    for (; !queue_.empty(); queue_.pop_front()) expand(queue_.front().first, queue_.front().second);
    result_.states = seen_.size();
    result_.states_up_to_names = unnamed_.size();
    return result_;
  }

 private:
  void note(const Evaluation& evaluation, std::size_t depth) {
    for (const Property property : every<Property>) {
      if (!evaluation.broken[index_of(property)]) continue;
      std::size_t& least = result_.steps_to_breach.try_emplace(property, depth).first->second;
      least = std::min(least, depth);
    }
  }

  void reach(WholeWorld world, std::size_t depth) {
    if (!seen_.insert(world).second) return;
    queue_.emplace_back(world, depth);
    std::ranges::sort(world.second, {}, [](const Session& one) {
      return std::tuple(one.held, one.phase, one.on, one.chosen, one.memory);
    });
    unnamed_.insert(world);
  }

  WholeWorld told(const WholeWorld& world, const Reaction& reaction, std::size_t actor, std::size_t depth) {
    WholeWorld next{reaction.shared, world.second};
    for (std::size_t i = 0; i < next.second.size(); ++i) {
      next.second[i] = i == actor
                           ? reaction.session
                           : bound_.model().hear(reaction.shared, world.second[i], reaction.notice).session;
      if (i == actor) continue;
      note(evaluate(Bystander{world.first, next.first, world.second[i], next.second[i], actor != SIZE_MAX}),
           depth + 1);
    }
    return next;
  }

  void expand(const WholeWorld& world, std::size_t depth) {
    for (std::size_t actor = 0; actor < world.second.size(); ++actor) {
      const Moment moment{&bound_.model(),     &real_, world.first,
                          world.second[actor], {},     bound_.repertoire().probes()};
      note(evaluate(moment), depth);
      for (const Command& command : bound_.repertoire().commands()) {
        const Reaction reaction = bound_.model().act(world.first, moment.session, command);
        note(evaluate(moment, command, reaction), depth + 1);
        reach(told(world, reaction, actor, depth), depth + 1);
      }
    }
    for (std::size_t variation = 0; variation < bound_.variations(); ++variation) {
      WholeWorld next = world;
      for (const Step& step : bound_.steps_of(variation, world.first)) {
        next = told(next, bound_.model().change(next.first, step), SIZE_MAX, depth);
      }
      reach(next, depth + 1);
    }
  }

  sim::BoundUniverse bound_;
  Model real_;
  std::deque<std::pair<WholeWorld, std::size_t>> queue_;
  boost::unordered_flat_set<WholeWorld> seen_;
  boost::unordered_flat_set<WholeWorld> unnamed_;
  PlainResult result_;
};

}  // namespace

PlainResult plain_search(const Universe& universe, std::optional<Fault> fault) {
  return PlainSearch(universe, fault).run();
}

}  // namespace sandcheck::testing
