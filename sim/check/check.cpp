#include "sim/check/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>
#include <set>

#include "model/faults/faults.hpp"
#include "model/properties/properties.hpp"
#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "scenarios/results/stopwatch.hpp"
#include "sim/check/claims.hpp"
#include "sim/check/witness.hpp"
#include "sim/explore/parallel.hpp"

namespace sandcheck::sim {
namespace {

/// Many universes run side by side; a few take turns, each with every thread.
std::vector<SearchResult> search_all(std::span<const Universe> universes, const CheckOptions& options) {
  const bool side_by_side = options.sessions.value_or(1) <= 2 && !options.any_sessions;
  std::vector<SearchResult> searches(universes.size());
  std::atomic<std::size_t> done = 0;
  share_memory(universes.size(), side_by_side ? options.jobs : 1, options.max_memory,
               [&](std::size_t index, std::uint64_t bytes) {
                 const bool is_alone = bytes == options.max_memory;
                 CheckOptions each = options;
                 each.max_memory = bytes;
                 if (!is_alone) {
                   each.jobs = 1;
                   each.progress = {};
                 }
                 SearchResult& found = searches[index] = search_universe(universes[index], each);
                 if (!is_alone && !found.shortfall.empty()) return false;
                 if (found.shortfall.empty()) found.shortfall = universes[index].left_out;
                 if (options.progress) options.progress("checking", ++done, universes.size());
                 return true;
               });
  return searches;
}

std::string design_of(std::span<const Universe> universes, const CheckOptions& options) {
  const Header& header = universes.front().setup.header;
  std::set<std::string_view> platforms;
  for (const Universe& universe : universes) platforms.insert(word(platform_of(universe.setup.header)));
  std::string design = fmt::format("{} profile on {}", profile_of(header).name, fmt::join(platforms, ", "));
  for (const Option option : every<Option>) {
    const OptionValue value = options_of(header)[option];
    const bool changed = !options_of({header.profile, header.platform}).has(value);
    const bool is_in_doubt =
        std::ranges::count(profile_of(header).seen_otherwise, option, &OptionValue::option) > 0;
    if (changed || is_in_doubt) design += "; " + to_text(value);
    if (is_in_doubt) design += changed ? " (as observed)" : " (as documented)";
  }
  if (options.fault) design += fmt::format("; fault {}", word(*options.fault));
  return design;
}

/// Universes of one name differ only in their set-up, and are reported as one.
void add_universe(CheckResult& result, const Universe& universe, const SearchResult& found,
                  const CheckOptions& options) {
  const bool is_repeat = !result.universes.empty() && result.universes.back().name == universe.name;
  if (!is_repeat) {
    const auto texts = ranges::views::transform([](const auto& one) { return to_text(one); });
    UniverseResult& added = result.universes.emplace_back(
        UniverseResult{.name = universe.name,
                       .sessions = options.any_sessions ? 0 : options.sessions.value_or(universe.sessions),
                       .varied = universe.varied | texts | ranges::to_vector,
                       .probes = universe.probes | texts | ranges::to_vector});
    for (const Step& step : universe.optional_steps) added.varied.push_back(to_text(step));
    for (const Launch launch : universe.launches)
      added.varied.push_back(fmt::format("start {}", word(launch)));
  }
  UniverseResult& summary = result.universes.back();

  summary.states += found.states;
  result.states += found.states;

  if (found.shortfall.empty()) return;
  summary.complete = result.complete = false;
  result.notes.push_back(
      fmt::format("The search of `{}` is not complete: {}.", universe.name, found.shortfall));
}

/// A known defect of the product is no fault of a universe's.
Standing standing_if_broken(Property property, const Header& design) {
  if (promises(design, property)) return Standing::violated;
  return breaks_promise(design, property) ? Standing::broken_promise : Standing::not_promised;
}

class Merger {
 public:
  Merger(std::span<const Universe> universes, const std::vector<SearchResult>& searches,
         const CheckOptions& options, bool complete)
      : universes_(universes), searches_(&searches), options_(&options), complete_(complete) {}

  [[nodiscard]] PropertyResult result_of(Property property) const {
    const bool is_faulty = options_->fault && model::property_broken_by(*options_->fault) == property;
    const auto lists_it = [&](const auto& source) {
      return std::ranges::count(source.required, property) > 0;
    };
    PropertyResult result{std::string(word(property)), std::string(model::claim_of(property))};
    result.required = is_faulty || lists_it(*options_) || std::ranges::any_of(universes_, lists_it);

    const Goal goal = is_faulty && shortest(faulty_breach) ? faulty_breach : breach_of(property);
    if (const auto best = shortest(goal)) {
      const Universe& universe = universes_[*best];
      result.standing =
          result.required ? Standing::violated : standing_if_broken(property, universe.setup.header);
      result.witness = witness_of(property, universe, (*searches_)[*best].traces.at(goal), options_->fault);
      return result;
    }
    const auto exercises = [&](const SearchResult& found) {
      return has_bit(found.reached, premise_of(property));
    };
    result.standing = unrefuted(std::ranges::any_of(*searches_, exercises));
    return result;
  }

  [[nodiscard]] PropertyResult result_of(std::size_t universe, std::size_t index, Notes& notes) const {
    const Claim& claim = universes_[universe].claims[index];
    const SearchResult& found = (*searches_)[universe];
    const bool wants_example = claim.quantifier == Quantifier::sometimes;
    PropertyResult result{.name = claim.name, .claim = to_text(claim), .required = true};
    if (const auto trace = found.traces.find(witness_of_claim(index)); trace != found.traces.end()) {
      result.witness = witness_of(claim, universes_[universe], trace->second, options_->fault);
      result.standing = wants_example ? unrefuted(true) : Standing::violated;
    } else if (has_bit(found.reached, doubt_of_claim(index))) {
      result.standing = Standing::unknown;
      notes.push_back(fmt::format(
          "`{}` rests on an operation that is at times `unspecified`, and so may succeed or fail.",
          claim.name));
    } else if (wants_example) {
      result.standing = complete_ ? Standing::violated : Standing::unknown;
    } else {
      result.standing =
          unrefuted(has_bit(found.reached, premise_of_claim(index)) && !found.settled_claims.at(index));
    }
    return result;
  }

 private:
  [[nodiscard]] Standing unrefuted(bool exercised) const {
    if (!complete_) return Standing::unknown;
    return exercised ? Standing::holds : Standing::not_exercised;
  }

  /// The universe with the shortest scenario for a goal.
  [[nodiscard]] std::optional<std::size_t> shortest(Goal goal) const {
    std::optional<std::size_t> best;
    const auto length = [&](std::size_t index) {
      return (*searches_)[index].traces.at(goal).steps.size() + universes_[index].setup.lines.size();
    };
    for (std::size_t index = 0; index < universes_.size(); ++index) {
      if ((*searches_)[index].traces.contains(goal) && (!best || length(index) < length(*best))) best = index;
    }
    return best;
  }

  std::span<const Universe> universes_;
  const std::vector<SearchResult>* searches_;
  const CheckOptions* options_;
  bool complete_;
};

}  // namespace

CheckResult check(std::span<const Universe> given, const CheckOptions& options) {
  const Stopwatch stopwatch;
  CheckResult result;
  if (given.empty()) return result;
  const std::vector universes = given | ranges::views::transform(with_named_probes) | ranges::to_vector;
  result.design = design_of(universes, options);
  const std::vector<SearchResult> searches = search_all(universes, options);
  for (std::size_t i = 0; i < universes.size(); ++i) add_universe(result, universes[i], searches[i], options);

  const Merger merger(universes, searches, options, result.complete);
  for (const Property property : every<Property>) {
    if (!options.only_claims) result.properties.push_back(merger.result_of(property));
  }
  for (std::size_t universe = 0; universe < universes.size(); ++universe) {
    for (std::size_t claim = 0; claim < universes[universe].claims.size(); ++claim) {
      result.properties.push_back(merger.result_of(universe, claim, result.notes));
    }
  }
  result.seconds = stopwatch.seconds();
  return result;
}

}  // namespace sandcheck::sim
