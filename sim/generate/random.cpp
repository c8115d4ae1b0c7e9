#include "sim/generate/random.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <utility>

namespace sandcheck::sim {
namespace {

constexpr std::size_t steps_in_a_scenario = 24;

/// Steps in classes, each as likely as it has entries here, so that operations are not drowned by edits.
std::vector<std::vector<Step>> weighted_classes(const Script& script, const Script& first) {
  std::vector<Step> operations;
  std::vector<Step> commands;
  std::vector<Step> changes;
  std::vector<Step> looks{steps::in({}, Verb::status), steps::in({}, Verb::prompt), steps::show_default()};
  if (const Step history = steps::in({}, Verb::history); script.allows(history)) looks.push_back(history);
  for (const Script* source : {&script, &first}) {
    for (const Step& step : source->alphabet(true)) {
      std::vector<Step>& others = names_session(step.verb) ? commands : changes;
      (step.verb == Verb::operate ? operations : others).push_back(step);
    }
  }
  std::vector classes{operations, operations, operations, operations, commands,
                      commands,   commands,   changes,    changes,    looks};
  std::erase_if(classes, std::ranges::empty);
  return classes;
}

/// Turns a list of dice into steps. Any list will do, so RapidCheck may shrink it freely.
class Caster {
 public:
  Caster(const Script& script, const Script& first)
      : script_(&script), classes_(weighted_classes(script, first)) {}

  [[nodiscard]] Scenario cast(const std::vector<std::uint32_t>& dice) const {
    Scenario scenario = script_->scenario({}, {});
    model::Simulator simulator = simulator_after(scenario);
    for (const std::uint32_t die : dice) {
      const Step& step = scenario.lines.emplace_back(Line{step_for(simulator, die)}).step;
      simulator.step(step);
    }
    return scenario;
  }

 private:
  [[nodiscard]] Step step_for(const model::Simulator& simulator, std::uint32_t die) const {
    const auto roll = [&](std::size_t sides) {
      return std::exchange(die, static_cast<std::uint32_t>(die / sides)) % sides;
    };
    const std::vector<Step>& candidates = classes_[roll(classes_.size())];
    const std::string session =
        roll(3) == 2 && !script_->watcher().empty() ? script_->watcher() : script_->actor();
    const bool may_be_refused = roll(16) == 15;
    const View at = view_of(simulator, session);
    const auto is_refused = [&](const Step& step) {
      if (!names_session(step.verb) || is_observation(step.verb)) return false;
      if (step.verb == Verb::operate && step.operation.caller != Caller::detached)
        return is_in(at.session, model::Phase::absent) || is_in(at.session, model::Phase::closed);
      return simulator.model()
                 .act(at.shared, at.session, model::command_for(step, simulator.model().catalog()))
                 .outcome == Outcome::refused;
    };
    const std::size_t first = roll(candidates.size());
    Step chosen = is_in(at.session, model::Phase::absent) ? steps::start({}) : steps::in({}, Verb::resume);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const Step& step = candidates[(first + i) % candidates.size()];
      // Ending is always possible, and would cut most lives short if it stood in for refused steps.
      if (may_be_refused || (!is_refused(step) && (i == 0 || step.verb != Verb::end))) {
        chosen = step;
        break;
      }
    }
    return steps::by(session, chosen);
  }

  const Script* script_;
  std::vector<std::vector<Step>> classes_;
};

}  // namespace

std::vector<Scenario> random_scenarios(const std::deque<Script>& scripts, const GenerateOptions& options) {
  using Dice = std::vector<std::uint32_t>;
  std::vector<Caster> casters;
  for (const Script& script : scripts) casters.emplace_back(script, scripts.front());
  const rc::Gen<Dice> generator =
      rc::gen::container<Dice>(steps_in_a_scenario, rc::gen::inRange<std::uint32_t>(0, UINT32_MAX));
  rc::Random source(options.seed);
  std::vector<Scenario> scenarios;
  for (std::size_t number = 0; number < options.count; ++number) {
    const Caster& caster = casters[number % casters.size()];
    Dice dice = generator(source.split(), rc::kNominalSize).value();
    const auto exposes = [&](const Dice& some) {
      const Scenario scenario = caster.cast(some);
      return predict(scenario, options.fault) != predict(scenario);
    };
    std::string title = fmt::format("Random walk {} from seed {}", number + 1, options.seed);
    if (options.fault && exposes(dice)) {
      const auto fewer = [](const Dice& some) { return rc::shrink::removeChunks(some); };
      dice = rc::shrinkable::findLocalMin(rc::shrinkable::shrinkRecur(dice, fewer), exposes).first;
      title += fmt::format(", shrunk to expose {}", word(*options.fault));
    }
    scenarios.emplace_back(caster.cast(dice)).title = std::move(title);
  }
  return scenarios;
}

}  // namespace sandcheck::sim
