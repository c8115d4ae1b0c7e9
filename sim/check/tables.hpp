#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "scenarios/results/results.hpp"
#include "sim/check/evaluator.hpp"

namespace sandcheck::sim {

using Id = std::uint32_t;
inline constexpr Id no_id = std::numeric_limits<Id>::max();

/// What a step does beyond the session that takes it.
struct Effect {
  Id to = 0;             ///< the next shared state
  Id variation = no_id;  ///< of the universe; none if a session takes the step
  std::vector<std::pair<model::Shared, model::Notice>> news;  ///< what bystanders hear, in order
  std::vector<std::size_t> claims;                            ///< the `after` claims that follow it
  std::vector<Id> becomes;  ///< each bystander's next session state; it ends at the last one that changes

  [[nodiscard]] Id heard_by(Id session) const {
    return session < becomes.size() ? becomes[session] : session;
  }
};

/// The effect of a step that touches only its own session. Every shared state has it first.
inline constexpr Id quiet = 0;

struct Move {
  Id effect = quiet;
  Id session = 0;  ///< the next state of the session that moves
  Id command = 0;  ///< the first of the repertoire that makes this move
};

/// One session's view of a world: the shared state, and its own.
struct ViewNode {
  Id shared = 0;
  Id session = 0;
  Id first_move = 0;
  Id moves = 0;
};

/// Goals that a session meets only if another session, in the same world, takes a step with this effect.
struct Encounter {
  Id session = 0;
  Id effect = 0;
  std::vector<Word> goals;
};

struct SharedNode {
  model::Shared state;
  std::vector<Effect> effects;
  std::vector<Id> views;  ///< by session state
  std::vector<Encounter> encounters;

  [[nodiscard]] Id view_of(Id session) const { return session < views.size() ? views[session] : no_id; }
};

struct SessionNode {
  model::Session state;
  model::Choice choice;
};

/// The model, run once for each view that a session can have, with every result written down. Where there
/// are several sessions, a view is open to whatever any view of the same shared state can do, so the tables
/// hold every view of every world, however many sessions it has.
struct Tables {
  std::vector<SharedNode> shared;     ///< the initial one first
  std::vector<SessionNode> sessions;  ///< `absent` first
  std::vector<ViewNode> views;
  std::vector<Move> moves;
  std::vector<Id> started;  ///< the sessions of the set-up
  std::size_t goal_words = 0;
  std::vector<Word> goals;  ///< for each view, those met in it or by one step from it
  bool complete = true;     ///< false if they outgrew their memory, and are of no use
  bool state_tells_choice = true;
  std::uint64_t bytes = 0;

  [[nodiscard]] std::span<const Move> moves_of(Id view) const {
    return std::span(moves).subspan(views[view].first_move, views[view].moves);
  }
  [[nodiscard]] ConstBits goals_of(Id view) const {
    return std::span(goals).subspan(view * goal_words, goal_words);
  }
};

struct TableOptions {
  bool crowd = true;             ///< there may be more than one session
  bool remember_choice = false;  ///< keep a session's Choice as part of its state
  std::uint64_t max_bytes = std::numeric_limits<std::uint64_t>::max();
  Progress progress;
};

Tables make_tables(const BoundUniverse& bound, Evaluator& evaluator, const TableOptions& options);

/// What a session that stands by is once it has heard of an effect.
model::Bystander bystander_of(model::Model& model, const SharedNode& node, const Effect& effect,
                              const model::Session& session);

/// The premises of the proof for any number of sessions: no move or effect leads out of the tables, and an
/// absent session has a view of every shared state and stays absent whatever it hears.
bool hold_for_any_crowd(const Tables& tables);

}  // namespace sandcheck::sim
