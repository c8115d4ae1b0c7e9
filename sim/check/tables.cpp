#include "sim/check/tables.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <utility>

namespace sandcheck::sim {
namespace {

using model::Choice;
using model::Notice;
using model::Session;
using model::Shared;

constexpr Id views_between_reports = 1 << 14;

class TableMaker {
 public:
  TableMaker(const BoundUniverse& bound, Evaluator& evaluator, const TableOptions& options)
      : bound_(&bound), evaluator_(&evaluator), options_(options) {
    tables_.goal_words = evaluator.goal_words();
    met_.resize(tables_.goal_words);
    // Tables that cannot fit are not worth filling the memory for.
    constexpr std::uint64_t a_taste = 8 << 20;
    constexpr double least_bytes_of_a_view = 4 * (sizeof(ViewNode) + sizeof(Move));
    if (bound.least_views() * least_bytes_of_a_view > static_cast<double>(options.max_bytes)) {
      options_.max_bytes = std::min(options.max_bytes, a_taste);
    }
  }

  Tables make() && {
    const Id first = shared_id(bound_->initial().shared);
    add_view(first, session_id({}, std::nullopt));
    for (const auto& [name, session] : bound_->initial().sessions) {
      add_view(first, tables_.started.emplace_back(session_id(session, recorded_choice(session))));
    }
    // A view may find an effect that earlier views of its shared state have yet to hear.
    for (bool news = true; news;) {
      news = false;
      for (Id view = 0; view < tables_.views.size(); ++view) {
        if (effects_heard_[view] == 0) expand(view);
        if (options_.progress && view % views_between_reports == 0)
          options_.progress("tabulating", view, tables_.views.size());
        news = hear_effects(view) || news;
        tables_.complete = tables_.bytes <= options_.max_bytes && tables_.moves.size() < no_id / 2;
        if (!tables_.complete) return std::move(tables_);
      }
    }
    return std::move(tables_);
  }

 private:
  /// A growing vector may hold twice what it needs.
  void charge(std::size_t bytes) { tables_.bytes += 2 * bytes; }

  Id shared_id(const Shared& state) {
    const auto [place, is_new] = shared_ids_.try_emplace(state, static_cast<Id>(tables_.shared.size()));
    if (is_new) tables_.shared.push_back({state});
    return place->second;
  }

  Id session_id(const Session& state, Choice choice) {
    if (!options_.remember_choice) {
      tables_.state_tells_choice = tables_.state_tells_choice && choice == recorded_choice(state);
      choice = recorded_choice(state);
    }
    const auto [place, is_new] =
        session_ids_.try_emplace({state, choice}, static_cast<Id>(tables_.sessions.size()));
    if (is_new) tables_.sessions.push_back({state, choice});
    return place->second;
  }

  void add_view(Id shared, Id session) {
    std::vector<Id>& views = tables_.shared[shared].views;
    if (session >= views.size()) {
      charge((session + 1 - views.size()) * sizeof(Id));
      views.resize(session + 1, no_id);
    }
    if (views[session] != no_id) return;
    views[session] = static_cast<Id>(tables_.views.size());
    tables_.views.push_back({shared, session});
    tables_.goals.resize(tables_.goals.size() + tables_.goal_words);
    effects_heard_.push_back(0);
    charge(sizeof(ViewNode) + sizeof(Id) + (tables_.goal_words * sizeof(Word)));
  }

  void add_variations(Id shared) {
    const Shared state = tables_.shared[shared].state;
    std::vector<Effect> effects{{.to = shared}};
    for (Id variation = 0; variation < bound_->variations(); ++variation) {
      Effect effect{.variation = variation};
      const std::vector<Step> steps = bound_->steps_of(variation, state);
      if (steps.empty()) continue;
      Shared now = state;
      for (const Step& step : steps) {
        const model::Reaction reaction = bound_->model().change(now, step);
        now = effect.news.emplace_back(reaction.shared, reaction.notice).first;
      }
      effect.claims = evaluator_->claims_after(steps.back());
      effect.to = shared_id(now);
      const bool idle = steps.size() == 1 && now == state && effect.news.front().second == Notice::none;
      if (!idle || !effect.claims.empty()) effects.push_back(std::move(effect));
    }
    constexpr std::size_t settings_and_policies = 2048;
    charge(sizeof(SharedNode) + (effects.size() * 2 * sizeof(Effect)) + settings_and_policies);
    tables_.shared[shared].effects = std::move(effects);
  }

  Id effect_id(Id shared, const model::Reaction& reaction) {
    if (reaction.notice == Notice::none && reaction.shared == tables_.shared[shared].state) return quiet;
    const Id to = shared_id(reaction.shared);
    std::vector<Effect>& effects = tables_.shared[shared].effects;
    const auto known = std::find_if(effects.begin() + 1, effects.end(), [&](const Effect& effect) {
      return effect.variation == no_id && effect.to == to && effect.news.front().second == reaction.notice;
    });
    const auto id = static_cast<Id>(known - effects.begin());
    if (known == effects.end()) effects.push_back({.to = to, .news = {{reaction.shared, reaction.notice}}});
    return id;
  }

  Bits goals_of(Id view) {
    return std::span(tables_.goals).subspan(view * tables_.goal_words, tables_.goal_words);
  }

  void expand(Id view) {
    const Id shared = tables_.views[view].shared;
    const Id session = tables_.views[view].session;
    if (tables_.shared[shared].effects.empty()) add_variations(shared);
    const SessionNode node = tables_.sessions[session];
    const model::Moment moment = evaluator_->moment(tables_.shared[shared].state, node.state, node.choice);
    evaluator_->at_state(moment, goals_of(view));
    // Every other session that stands by is a case of this premise, though a quiet step tells it nothing.
    if (options_.crowd) {
      evaluator_->at_other_step({moment.shared, moment.shared, {}, {}, true}, {}, goals_of(view));
    }

    const std::size_t first_move = tables_.moves.size();
    const std::vector<model::Command>& commands = bound_->repertoire().commands();
    for (Id command = 0; command < commands.size(); ++command) {
      const model::Reaction reaction = moment.model->act(moment.shared, node.state, commands[command]);
      evaluator_->at_own_step(moment, command, reaction, goals_of(view));
      const Choice choice = choice_after(node.choice, commands[command], reaction);
      const bool stays = reaction.session == node.state && choice == node.choice;
      const Move move{effect_id(shared, reaction), stays ? session : session_id(reaction.session, choice),
                      command};
      const auto same = [&](const Move& other) {
        return other.effect == move.effect && other.session == move.session;
      };
      if (same({quiet, session}) || std::ranges::any_of(std::span(tables_.moves).subspan(first_move), same))
        continue;
      tables_.moves.push_back(move);
      add_view(tables_.shared[shared].effects[move.effect].to, move.session);
    }
    tables_.views[view].first_move = static_cast<Id>(first_move);
    tables_.views[view].moves = static_cast<Id>(tables_.moves.size() - first_move);
    charge(tables_.views[view].moves * sizeof(Move));
    effects_heard_[view] = quiet + 1;
  }

  bool hear_effects(Id view) {
    const Id session = tables_.views[view].session;
    SharedNode& node = tables_.shared[tables_.views[view].shared];
    const Id first = std::exchange(effects_heard_[view], static_cast<Id>(node.effects.size()));
    for (Id id = first; id < node.effects.size(); ++id) {
      Effect& effect = node.effects[id];
      if (effect.variation == no_id && !options_.crowd) continue;
      const model::Bystander bystander =
          bystander_of(bound_->model(), node, effect, tables_.sessions[session].state);
      if (bystander.after != bystander.before) {
        record(effect, session, session_id(bystander.after, tables_.sessions[session].choice));
      }
      if (!bystander.step_of_a_session) {
        evaluator_->at_other_step(bystander, effect.claims, goals_of(view));
      } else if (bystander.after != bystander.before) {
        std::ranges::fill(met_, 0);
        evaluator_->at_other_step(bystander, {}, met_);
        node.encounters.push_back({session, id, met_});
      }
      add_view(effect.to, effect.heard_by(session));
    }
    return first < node.effects.size();
  }

  void record(Effect& effect, Id session, Id next) {
    while (effect.becomes.size() <= session) {
      effect.becomes.push_back(static_cast<Id>(effect.becomes.size()));
      charge(sizeof(Id));
    }
    effect.becomes[session] = next;
  }

  const BoundUniverse* bound_;
  Evaluator* evaluator_;
  TableOptions options_;
  Tables tables_;
  boost::unordered_flat_map<Shared, Id> shared_ids_;
  boost::unordered_flat_map<std::pair<Session, Choice>, Id> session_ids_;
  std::vector<Id> effects_heard_;  ///< by view; 0 until it is expanded
  std::vector<Word> met_;
};

}  // namespace

Tables make_tables(const BoundUniverse& bound, Evaluator& evaluator, const TableOptions& options) {
  return TableMaker(bound, evaluator, options).make();
}

model::Bystander bystander_of(model::Model& model, const SharedNode& node, const Effect& effect,
                              const Session& session) {
  model::Bystander bystander{node.state, effect.news.back().first, session, session,
                             effect.variation == no_id};
  for (const auto& [shared, notice] : effect.news) {
    if (notice != Notice::none) bystander.after = model.hear(shared, bystander.after, notice).session;
  }
  return bystander;
}

bool hold_for_any_crowd(const Tables& tables) {
  const auto has_view = [&](Id shared, Id session) {
    return tables.shared[shared].view_of(session) != no_id;
  };
  for (Id id = 0; id < tables.views.size(); ++id) {
    const ViewNode& view = tables.views[id];
    const std::vector<Effect>& effects = tables.shared[view.shared].effects;
    const auto move_stays = [&](const Move& move) { return has_view(effects[move.effect].to, move.session); };
    const auto effect_stays = [&](const Effect& effect) {
      return has_view(effect.to, effect.heard_by(view.session)) && effect.heard_by(0) == 0;
    };
    if (!has_view(view.shared, 0) || !std::ranges::all_of(tables.moves_of(id), move_stays) ||
        !std::ranges::all_of(effects, effect_stays)) {
      return false;
    }
  }
  return tables.complete;
}

}  // namespace sandcheck::sim
