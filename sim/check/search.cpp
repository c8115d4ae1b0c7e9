#include "sim/check/search.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>
#include <utility>

#include "model/faults/faults.hpp"
#include "sim/check/reachability.hpp"
#include "sim/check/traces.hpp"

namespace sandcheck::sim {
namespace {

/// What the tables suggest for any number of sessions is confirmed on at most this many.
constexpr unsigned most_sessions_to_confirm = 4;

std::string in_megabytes(double bytes) {
  constexpr double beyond_any_machine = 1e15;
  return bytes > beyond_any_machine ? "more than any machine has"
                                    : fmt::format("{:.0f} MB", std::ceil(bytes / (1 << 20)));
}

/// One set of tables, and the searches made on it.
class Searcher {
 public:
  Searcher(const BoundUniverse& bound, const CheckOptions& options, model::PropertySet wanted,
           bool remember_choice)
      : bound_(&bound),
        options_(&options),
        sessions_(options.sessions.value_or(bound.universe().sessions)),
        evaluator_(bound, options.fault, wanted),
        tables_(make_tables(
            bound, evaluator_,
            {options.any_sessions || sessions_ > 1, remember_choice, options.max_memory, options.progress})),
        found_{.reached = no_goals(), .in_doubt = no_goals()} {}

  [[nodiscard]] bool state_tells_choice() const { return tables_.state_tells_choice; }

  /// With `must_count` off, it stops at the fewest sessions that settle every goal.
  SearchResult run(bool must_count) {
    if (!tables_.complete) {
      found_.states = tables_.views.size();
      std::ranges::fill(found_.in_doubt, ~Word{0});
      found_.shortfall = fmt::format(
          "it would pass the memory limit of {}, and stopped after {} of a single session; cut `vary "
          "project` lines first, "
          "or raise --max-memory",
          in_megabytes(static_cast<double>(options_->max_memory)), counted(found_.states, "state"));
      return std::move(found_);
    }
    for (Id view = 0; view < tables_.views.size(); ++view) add_bits(found_.in_doubt, tables_.goals_of(view));
    add_bits(found_.in_doubt, encounter_goals());
    found_.settled_claims = evaluator_.settled_claims();
    if (options_->any_sessions) {
      prove_for_any_number();
    } else if (must_count || !settle_with_few(sessions_)) {
      search_fixed_number();
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::vector<Word> no_goals() const { return std::vector<Word>(tables_.goal_words); }
  [[nodiscard]] unsigned fewest_sessions() const {
    return std::max(1U, static_cast<unsigned>(tables_.started.size()));
  }

  [[nodiscard]] std::vector<Word> encounter_goals() const {
    std::vector<Word> goals = no_goals();
    for (const SharedNode& node : tables_.shared) {
      for (const Encounter& encounter : node.encounters) add_bits(goals, encounter.goals);
    }
    return goals;
  }

  [[nodiscard]] double bytes_for(unsigned sessions, bool symmetry) const {
    return Space::bytes_needed(tables_, sessions, symmetry) + static_cast<double>(tables_.bytes);
  }
  [[nodiscard]] bool fits(unsigned sessions, bool symmetry) const {
    return bytes_for(sessions, symmetry) <= static_cast<double>(options_->max_memory);
  }

  bool settle_with_few(unsigned most) {
    const auto settled = [&] { return std::ranges::all_of(found_.in_doubt, std::logical_not<>()); };
    for (unsigned sessions = fewest_sessions(); sessions <= most && !settled() && fits(sessions, true);
         ++sessions) {
      search(sessions, true);
    }
    return settled();
  }

  void prove_for_any_number() {
    if (!hold_for_any_crowd(tables_)) {
      std::ranges::fill(found_.in_doubt, ~Word{0});
      found_.shortfall =
          "the premises of the proof for any number of sessions do not hold; give --sessions N";
    } else if (!settle_with_few(std::max(most_sessions_to_confirm, fewest_sessions()))) {
      found_.shortfall =
          "some result could be neither ruled out nor confirmed on a few sessions; give --sessions N";
    }
    found_.states = tables_.views.size();
  }

  void search_fixed_number() {
    const bool symmetry = options_->symmetry;
    if (fits(sessions_, symmetry)) {
      if (search(sessions_, symmetry)) {
        std::ranges::fill(found_.in_doubt, 0);
      } else {
        found_.shortfall =
            "the search for a shortest scenario passed the memory limit; cut --sessions, or raise "
            "--max-memory";
      }
      return;
    }
    // What few sessions can do, more can: a violation found there stands.
    unsigned searched = 0;
    constexpr double worth_the_wait = 64 << 20;
    for (unsigned fewer = fewest_sessions();
         fits(fewer, symmetry) && bytes_for(fewer, symmetry) < worth_the_wait; ++fewer) {
      searched = fewer;
    }
    if (searched > 0) search(searched, symmetry);
    found_.shortfall = fmt::format(
        "{} would need {}, past the memory limit of {}; it got as far as {} with {}; cut --sessions or "
        "`vary` lines, "
        "use --sessions any, or raise --max-memory",
        counted(sessions_, "session"), in_megabytes(bytes_for(sessions_, symmetry)),
        in_megabytes(static_cast<double>(options_->max_memory)), counted(found_.states, "state"),
        counted(searched, "session"));
  }

  /// Returns false if it could not finish.
  bool search(unsigned sessions, bool symmetry) {
    const Space space(tables_, sessions, symmetry);
    // Goals are met by the focus, so each session of the set-up takes a turn at being it.
    std::vector<NumberedWorld> seeds;
    for (std::size_t turn = 0; turn < std::min<std::size_t>(sessions, tables_.started.size() + 1); ++turn) {
      NumberedWorld& seed = seeds.emplace_back(NumberedWorld{0, tables_.started});
      seed.sessions.resize(sessions);
      std::swap(seed.sessions[turn], seed.sessions.back());
    }
    const Reachable reachable = find_reachable(space, seeds, options_->jobs, options_->progress);
    const bool counts_each_turn = !symmetry && seeds.size() > 1;
    found_.states = counts_each_turn ? find_reachable(space, std::span(seeds).first(1), options_->jobs).states
                                     : reachable.states;

    std::vector<Word> sought = sessions > 1 ? encounter_goals() : no_goals();
    add_bits(sought, reachable.goals);
    std::vector<Word> needing_a_trace = no_goals();
    for_each_bit(sought, [&](Goal goal) {
      if (is_premise(goal) && has_bit(reachable.goals, goal)) reach(goal);
      if (has_bit(found_.in_doubt, goal)) set_bit(needing_a_trace, goal);
    });
    const auto spare = static_cast<double>(options_->max_memory) - bytes_for(sessions, symmetry);
    const Traces traces = find_traces(space, seeds, needing_a_trace, static_cast<std::uint64_t>(spare));
    for (const auto& [goal, trace] : traces.found) {
      reach(goal);
      if (!is_premise(goal)) found_.traces[goal] = named_trace(goal, trace, sessions);
    }
    return traces.complete;
  }

  void reach(Goal goal) {
    set_bit(found_.reached, goal);
    found_.in_doubt[goal / word_bits] &= ~bit_in_word(goal);
  }

  /// The step from a view that meets a goal; none if the view itself does.
  std::optional<TraceStep> last_step(Goal goal, Id view, Id focus) {
    const Id shared = tables_.views[view].shared;
    const SharedNode& node = tables_.shared[shared];
    const SessionNode& session = tables_.sessions[tables_.views[view].session];
    const model::Moment moment = evaluator_.moment(node.state, session.state, session.choice);
    std::vector<Word> met = no_goals();
    evaluator_.at_state(moment, met);
    if (has_bit(met, goal)) return std::nullopt;
    const std::vector<model::Command>& commands = bound_->repertoire().commands();
    for (Id command = 0; command < commands.size(); ++command) {
      evaluator_.at_own_step(moment, command, moment.model->act(node.state, session.state, commands[command]),
                             met);
      if (has_bit(met, goal)) return TraceStep{shared, focus, quiet, command};
    }
    for (Id id = 0; id < node.effects.size(); ++id) {
      const Effect& effect = node.effects[id];
      if (effect.variation == no_id) continue;
      evaluator_.at_other_step(bystander_of(*moment.model, node, effect, session.state), effect.claims, met);
      if (has_bit(met, goal)) return TraceStep{shared, no_id, id};
    }
    throw std::logic_error("the tables record a goal that the model does not meet");
  }

  NamedTrace named_trace(Goal goal, Trace trace, unsigned sessions) {
    const Id focus = sessions - 1;
    if (const auto last = trace.view == no_id ? std::nullopt : last_step(goal, trace.view, focus)) {
      trace.path.push_back(*last);
    }
    // Sessions of the set-up keep their names; the others get theirs as they first act.
    const std::vector<std::string> unused = bound_->session_names(sessions);
    std::size_t used = tables_.started.size();
    std::vector<std::string> names(unused.begin(), unused.begin() + static_cast<std::ptrdiff_t>(used));
    names.resize(sessions);
    std::swap(names[trace.seed], names.back());
    const auto name_of = [&](Id position) {
      if (names[position].empty()) names[position] = unused[used++];
      return names[position];
    };
    NamedTrace named;
    for (const TraceStep& taken : trace.path) {
      const SharedNode& node = tables_.shared[taken.shared];
      const std::vector<Step> steps =
          taken.actor == no_id
              ? bound_->steps_of(node.effects[taken.effect].variation, node.state)
              : std::vector{steps::by(name_of(taken.actor), bound_->repertoire().steps()[taken.command])};
      named.steps.insert(named.steps.end(), steps.begin(), steps.end());
    }
    named.session = name_of(focus);
    return named;
  }

  const BoundUniverse* bound_;
  const CheckOptions* options_;
  unsigned sessions_;
  Evaluator evaluator_;
  Tables tables_;
  SearchResult found_;
};

/// Takes what `other` found about one goal in place of what `found` did.
void adopt(SearchResult& found, const SearchResult& other, Goal goal) {
  const std::size_t word = goal / word_bits;
  const Word bit = bit_in_word(goal);
  found.reached[word] = (found.reached[word] & ~bit) | (other.reached[word] & bit);
  found.in_doubt[word] = (found.in_doubt[word] & ~bit) | (other.in_doubt[word] & bit);
  found.traces.erase(goal);
  if (other.traces.contains(goal)) found.traces[goal] = other.traces.at(goal);
}

}  // namespace

SearchResult search_universe(const Universe& universe, const CheckOptions& options) {
  const BoundUniverse bound(universe, options.fault);
  const std::size_t started = bound.initial().sessions.size();
  if (const unsigned sessions = options.sessions.value_or(universe.sessions);
      !options.any_sessions && started > sessions) {
    throw BadInput(
        {universe.setup.location.file},
        fmt::format("the set-up starts {}, but only {} may exist", counted(started, "session"), sessions),
        "raise `sessions`");
  }
  const model::PropertySet wanted = options.only_claims ? model::PropertySet() : model::PropertySet().set();
  SearchResult result;
  {
    Searcher searcher(bound, options, wanted, false);
    result = searcher.run(true);
    if (options.only_claims || searcher.state_tells_choice() || !result.shortfall.empty()) return result;
  }
  // In this design a session forgets what its user chose. The one property that speaks of it gets a search of
  // its own, on states that remember, so that the count of the model's states stays true.
  constexpr Property historic = Property::choice_survives_restart;
  Universe without_claims = universe;
  without_claims.claims.clear();
  const BoundUniverse bare(without_claims, options.fault);
  const SearchResult second =
      Searcher(bare, options, model::PropertySet().set(index_of(historic)), true).run(false);
  adopt(result, second, premise_of(historic));
  adopt(result, second, breach_of(historic));
  if (options.fault && model::property_broken_by(*options.fault) == historic)
    adopt(result, second, faulty_breach);
  result.shortfall = second.shortfall;
  return result;
}

}  // namespace sandcheck::sim
