#include "sim/check/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>
#include <set>

#include "model/faults.hpp"
#include "model/properties.hpp"
#include "scenarios/print.hpp"
#include "scenarios/stopwatch.hpp"
#include "sim/check/survey.hpp"
#include "sim/check/witness.hpp"
#include "sim/parallel.hpp"

namespace sandcheck::sim {
namespace {

/// Many universes run side by side; a few take turns, each with every thread and all the memory.
std::vector<Survey> survey_all(std::span<const Universe> universes, const CheckOptions& options) {
  const bool side_by_side =
      universes.size() > 1 && options.sessions.value_or(1) <= 2 && !options.any_sessions;
  CheckOptions each = options;
  if (side_by_side) {
    each.jobs = 1;
    each.progress = {};
  }
  std::vector<Survey> surveys(universes.size());
  std::atomic<std::size_t> done = 0;
  for_each_index(universes.size(), side_by_side ? options.jobs : 1, [&](std::size_t index) {
    surveys[index] = survey(universes[index], each);
    if (surveys[index].shortfall.empty()) surveys[index].shortfall = universes[index].left_out;
    if (options.progress) options.progress("checking", ++done, universes.size());
  });
  return surveys;
}

std::string design_of(std::span<const Universe> universes, const CheckOptions& options) {
  const Header& header = universes.front().setup.header;
  std::set<std::string_view> platforms;
  for (const Universe& universe : universes) platforms.insert(word(platform_of(universe.setup.header)));
  std::string design = fmt::format("{} profile on {}", word(profile_of(header)), fmt::join(platforms, ", "));
  for (const Option option : every<Option>) {
    const bool value = value_of(options_of(header), option);
    const bool changed = value != value_of(options_of(profile_of(header)), option);
    if (changed || facts_of(option).observed_differs) design += "; " + option_text(header, option);
    if (facts_of(option).observed_differs) design += changed ? " (as observed)" : " (as documented)";
  }
  if (options.fault) design += fmt::format("; fault {}", word(*options.fault));
  return design;
}

/// Universes of one name differ only in their set-up, and are reported as one.
void add_universe(CheckResult& result, const Universe& universe, const Survey& survey,
                  const CheckOptions& options) {
  const bool is_repeat = !result.universes.empty() && result.universes.back().name == universe.name;
  if (!is_repeat) {
    const auto texts = ranges::views::transform([](const auto& one) { return to_text(one); });
    UniverseResult& added = result.universes.emplace_back(
        UniverseResult{.name = universe.name,
                       .sessions = options.any_sessions ? 0 : options.sessions.value_or(universe.sessions),
                       .varied = universe.varied | texts | ranges::to_vector,
                       .probes = universe.probes | texts | ranges::to_vector});
    for (const Launch launch : universe.launches)
      added.varied.push_back(fmt::format("start {}", word(launch)));
  }
  UniverseResult& summary = result.universes.back();
  if (is_repeat && universe.setup.lines.size() == 1)
    summary.varied.push_back(to_text(universe.setup.lines.front().step));
  summary.states += survey.states;
  result.states += survey.states;
  for (const std::string& claim : survey.claims_on_unspecified) {
    result.notes.push_back(
        fmt::format("`{}` asks about an operation that is at times `unspecified`. There `can` is false, but "
                    "the operation may really succeed.",
                    claim));
  }
  if (survey.shortfall.empty()) return;
  summary.complete = result.complete = false;
  result.notes.push_back(
      fmt::format("The search of `{}` is not complete: {}.", universe.name, survey.shortfall));
}

class Merger {
 public:
  Merger(std::span<const Universe> universes, const std::vector<Survey>& surveys, const CheckOptions& options,
         bool complete)
      : universes_(universes), surveys_(&surveys), options_(&options), complete_(complete) {}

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
      const bool promised = result.required || model::promises(profile_of(universe.setup.header), property);
      result.standing = promised ? Standing::violated : Standing::not_promised;
      result.witness = witness_of(property, universe, (*surveys_)[*best].accounts.at(goal), options_->fault);
      return result;
    }
    const auto exercises = [&](const Survey& survey) {
      return has_bit(survey.reached, premise_of(property));
    };
    result.standing = unrefuted(std::ranges::any_of(*surveys_, exercises));
    return result;
  }

  [[nodiscard]] PropertyResult result_of(std::size_t universe, std::size_t index) const {
    const Claim& claim = universes_[universe].claims[index];
    const Survey& survey = (*surveys_)[universe];
    const bool wants_example = claim.quantifier == Quantifier::sometimes;
    PropertyResult result{.name = claim.name, .claim = to_text(claim), .required = true};
    if (const auto account = survey.accounts.find(witness_of_claim(index));
        account != survey.accounts.end()) {
      result.witness = witness_of(claim, universes_[universe], account->second, options_->fault);
      result.standing = wants_example ? unrefuted(true) : Standing::violated;
    } else if (wants_example) {
      result.standing = complete_ ? Standing::violated : Standing::unknown;
    } else {
      result.standing = unrefuted(has_bit(survey.reached, premise_of_claim(index)));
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
      return (*surveys_)[index].accounts.at(goal).steps.size() + universes_[index].setup.lines.size();
    };
    for (std::size_t index = 0; index < universes_.size(); ++index) {
      if ((*surveys_)[index].accounts.contains(goal) && (!best || length(index) < length(*best)))
        best = index;
    }
    return best;
  }

  std::span<const Universe> universes_;
  const std::vector<Survey>* surveys_;
  const CheckOptions* options_;
  bool complete_;
};

}  // namespace

CheckResult check(std::span<const Universe> universes, const CheckOptions& options) {
  const Stopwatch stopwatch;
  CheckResult result;
  if (universes.empty()) return result;
  result.design = design_of(universes, options);
  const std::vector<Survey> surveys = survey_all(universes, options);
  for (std::size_t i = 0; i < universes.size(); ++i) add_universe(result, universes[i], surveys[i], options);

  const Merger merger(universes, surveys, options, result.complete);
  for (const Property property : every<Property>) {
    if (!options.only_claims) result.properties.push_back(merger.result_of(property));
  }
  for (std::size_t universe = 0; universe < universes.size(); ++universe) {
    for (std::size_t claim = 0; claim < universes[universe].claims.size(); ++claim) {
      result.properties.push_back(merger.result_of(universe, claim));
    }
  }
  result.seconds = stopwatch.seconds();
  return result;
}

Exit exit_of(const CheckResult& result) {
  const auto any = [&](const auto& test) { return std::ranges::any_of(result.properties, test); };
  if (any([](const PropertyResult& property) { return property.standing == Standing::violated; }))
    return Exit::broken;
  const bool open = any([](const PropertyResult& property) {
    return property.standing == Standing::unknown ||
           (property.required && property.standing == Standing::not_exercised);
  });
  return open || !result.complete || result.properties.empty() ? Exit::no_verdict : Exit::held;
}

}  // namespace sandcheck::sim
