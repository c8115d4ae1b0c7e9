#include "sim/check/traces.hpp"

#include <stdexcept>
#include <utility>

namespace sandcheck::sim {
namespace {

/// The worlds first reached by one number of steps.
struct Layer {
  std::vector<std::uint64_t> rows;
  std::vector<Word> worlds;
};

struct Sighting {
  std::size_t depth = 0;
  Place place;
  Id effect = quiet;  ///< of the other session's step in an encounter, else `quiet`
};

/// Each step from one world, with the world that it leads to.
std::vector<std::pair<TraceStep, NumberedWorld>> successors_of(const Tables& tables,
                                                               const NumberedWorld& world) {
  const SharedNode& node = tables.shared[world.shared];
  std::vector<std::pair<TraceStep, NumberedWorld>> path;
  const auto take = [&](const TraceStep& taken) -> NumberedWorld& {
    const Effect& effect = node.effects[taken.effect];
    NumberedWorld next{effect.to, world.sessions};
    for (Id& session : next.sessions) session = effect.heard_by(session);
    return path.emplace_back(taken, std::move(next)).second;
  };
  for (Id effect = 0; effect < node.effects.size(); ++effect) {
    if (node.effects[effect].variation != no_id) take({world.shared, no_id, effect});
  }
  for (Id actor = 0; actor < world.sessions.size(); ++actor) {
    for (const Move& move : tables.moves_of(node.views[world.sessions[actor]])) {
      take({world.shared, actor, move.effect, move.command}).sessions[actor] = move.session;
    }
  }
  return path;
}

class Pathfinder {
 public:
  Pathfinder(const Space& space, std::span<const NumberedWorld> seeds, std::vector<Word> goals)
      : space_(&space),
        tables_(&space.tables()),
        seeds_(seeds),
        words_(space.row_words()),
        open_(std::move(goals)),
        stepper_(space) {}

  Traces run(std::uint64_t max_bytes) {
    const bool complete = explore(max_bytes);
    Traces traces{.complete = complete};
    for (const auto& [goal, sighting] : sightings_) traces.found[goal] = trace_to(sighting);
    return traces;
  }

 private:
  [[nodiscard]] ConstBits worlds_at(const Layer& layer, std::size_t index) const {
    return std::span(layer.worlds).subspan(index * words_, words_);
  }

  template <class Reach>
  void expand(std::uint64_t row, ConstBits worlds, const Reach& reach) {
    stepper_.move_focus(row, worlds);
    stepper_.move_rest(row, worlds, reach);
  }

  bool explore(std::uint64_t max_bytes) {
    std::vector<Word> reached(space_->rows() * words_);
    std::vector<Word> pending(reached.size());
    std::vector<std::uint64_t> rows;
    const auto reach = [&](std::uint64_t row, ConstBits worlds) {
      Word waiting = 0;
      Word fresh = 0;
      for (std::size_t i = 0, at = row * words_; i < words_; ++i, ++at) {
        waiting |= pending[at];
        pending[at] |= worlds[i] & ~reached[at];
        fresh |= pending[at];
        reached[at] |= worlds[i];
      }
      if (waiting == 0 && fresh != 0) rows.push_back(row);
    };
    for (const NumberedWorld& seed : seeds_) {
      const Place place = space_->place_of(seed);
      reach(place.row, only(place.focus));
    }
    for (std::uint64_t bytes = 0; !rows.empty();) {
      bytes += rows.size() * (words_ + 2) * sizeof(Word);
      if (bytes > max_bytes) return false;
      std::ranges::sort(rows);
      Layer& layer = layers_.emplace_back(Layer{std::exchange(rows, {})});
      layer.worlds.reserve(layer.rows.size() * words_);
      for (const std::uint64_t row : layer.rows) {
        for (std::size_t i = 0; i < words_; ++i)
          layer.worlds.push_back(std::exchange(pending[(row * words_) + i], 0));
      }
      for (std::size_t i = 0; i < layer.rows.size(); ++i) look(layer.rows[i], worlds_at(layer, i));
      if (std::ranges::all_of(open_, std::logical_not<>())) break;
      for (std::size_t i = 0; i < layer.rows.size(); ++i) expand(layer.rows[i], worlds_at(layer, i), reach);
    }
    return true;
  }

  void look(std::uint64_t row, ConstBits worlds) {
    const SharedNode& node = tables_->shared[space_->shared_of(row)];
    for_each_bit(worlds, [&](std::size_t focus) {
      sight(tables_->goals_of(node.views[focus]), {row, static_cast<Id>(focus)}, quiet);
    });
    for (const Encounter& encounter : node.encounters) {
      const auto can_cause = [&](Id other) {
        return std::ranges::count(tables_->moves_of(node.views[other]), encounter.effect, &Move::effect) > 0;
      };
      if (has_bit(worlds, encounter.session) && std::ranges::any_of(space_->others_of(row), can_cause)) {
        sight(encounter.goals, {row, encounter.session}, encounter.effect);
      }
    }
  }

  void sight(ConstBits goals, const Place& place, Id effect) {
    for (std::size_t i = 0; i < open_.size(); ++i) {
      for_each_bit(goals[i] & open_[i], i,
                   [&](Goal goal) { sightings_[goal] = {layers_.size() - 1, place, effect}; });
      open_[i] &= ~goals[i];
    }
  }

  [[nodiscard]] std::vector<Word> only(std::size_t focus) const {
    std::vector<Word> worlds(words_);
    set_bit(worlds, focus);
    return worlds;
  }

  bool leads_to(std::uint64_t row, ConstBits worlds, const Place& target) {
    bool found = false;
    expand(row, worlds, [&](std::uint64_t next, ConstBits focus) {
      found = found || (next == target.row && has_bit(focus, target.focus));
    });
    return found;
  }

  Place predecessor(const Layer& layer, const Place& target) {
    for (std::size_t i = 0; i < layer.rows.size(); ++i) {
      const ConstBits worlds = worlds_at(layer, i);
      if (!leads_to(layer.rows[i], worlds, target)) continue;
      for (Id focus = 0; focus < tables_->sessions.size(); ++focus) {
        if (has_bit(worlds, focus) && leads_to(layer.rows[i], only(focus), target))
          return {layer.rows[i], focus};
      }
    }
    throw std::logic_error("a world of the search has no predecessor");
  }

  /// Walks back through the layers, then forward again on worlds whose sessions keep their positions.
  Trace trace_to(const Sighting& sighting) {
    std::vector<Place> places(sighting.depth + 1, sighting.place);
    for (std::size_t depth = sighting.depth; depth > 0; --depth) {
      places[depth - 1] = predecessor(layers_[depth - 1], places[depth]);
    }
    Trace trace;
    while (space_->place_of(seeds_[trace.seed]) != places.front()) ++trace.seed;
    NumberedWorld world = seeds_[trace.seed];
    const auto advance = [&](const auto& wanted) {
      auto path = successors_of(*tables_, world);
      const auto taken = std::ranges::find_if(path, wanted);
      if (taken == path.end()) throw std::logic_error("the search took a step that the tables do not have");
      trace.path.push_back(taken->first);
      world = std::move(taken->second);
    };
    for (const Place& place : std::span(places).subspan(1)) {
      advance([&](const auto& next) { return space_->place_of(next.second) == place; });
    }
    if (sighting.effect == quiet) {
      trace.view = tables_->shared[world.shared].views[world.sessions.back()];
    } else {
      advance([&](const auto& next) {
        return next.first.effect == sighting.effect && next.first.actor + 1 != space_->sessions();
      });
    }
    return trace;
  }

  const Space* space_;
  const Tables* tables_;
  std::span<const NumberedWorld> seeds_;
  std::size_t words_;
  std::vector<Word> open_;
  Space::RowStepper stepper_;
  std::vector<Layer> layers_;
  std::map<Goal, Sighting> sightings_;
};

}  // namespace

Traces find_traces(const Space& space, std::span<const NumberedWorld> seeds, std::vector<Word> goals,
                   std::uint64_t max_bytes) {
  if (std::ranges::all_of(goals, std::logical_not<>())) return {};
  return Pathfinder(space, seeds, std::move(goals)).run(max_bytes);
}

}  // namespace sandcheck::sim
