#include "sim/generate/suite.hpp"

#include <fmt/format.h>

#include <future>
#include <map>
#include <set>

#include "model/vocabulary/address.hpp"
#include "scenarios/language/print.hpp"
#include "sim/explore/parallel.hpp"
#include "sim/generate/covering.hpp"
#include "sim/generate/minimal.hpp"
#include "sim/generate/policies.hpp"
#include "sim/generate/random.hpp"

namespace sandcheck::sim {
namespace {

/// What a tester can do with the product's own controls, on a machine that someone else manages.
bool can_stage_by_hand(const Step& step, Product product) {
  if (step.side == Side::managed || step.verb == Verb::set_host || step.verb == Verb::history ||
      step.verb == Verb::detach)
    return false;
  if (step.verb == Verb::operate)
    return step.operation.caller == Caller::shell || step.operation.caller == Caller::builtin;
  const bool has_flag = step.launch == Launch::sandbox || step.launch == Launch::no_sandbox;
  return step.launch != Launch::remote && (!has_flag || product == Product::cli);
}

/// Derived probes may name an address that belongs to somebody.
bool names_a_real_address(const Step& step) {
  if (step.verb != Verb::operate || step.operation.action != Action::connect) return false;
  const auto address = address_block(step.operation.target);
  return address && !is_for_examples(*address);
}

void add_covering(std::deque<Script>& scripts, Coverer& coverer, Criteria& criteria, Cover cover,
                  std::vector<Scenario>& suite) {
  for (Script& script : scripts) coverer.cover_transitions(script, suite);
  for (Script& script : scripts) {
    if (cover == Cover::pairs) coverer.cover_pairs(script, suite);
  }
  for (const Script& script : scripts) cover_edits(script, suite);
  for (const Scenario& scenario : suite) criteria.measure(scenario);
  for (Script& script : scripts) coverer.cover_verdicts(script, suite);
}

/// States the outcomes, drops scenarios that repeat another, and numbers titles that do.
std::vector<Scenario> finished(std::vector<Scenario> drafts, const GenerateOptions& options) {
  std::vector<std::string> ids(drafts.size());
  for_each_index(drafts.size(), options.jobs, [&](std::size_t i) {
    drafts[i] = with_outcomes(std::move(drafts[i]));
    ids[i] = id_of(drafts[i]);
  });
  std::vector<Scenario> scenarios;
  std::set<std::string_view> seen;
  std::map<std::string, std::size_t> titles;
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    if (options.cover != Cover::random && !seen.insert(ids[i]).second) continue;
    Scenario& scenario = scenarios.emplace_back(std::move(drafts[i]));
    if (const std::size_t uses = ++titles[scenario.title]; uses > 1)
      scenario.title += fmt::format(" ({})", uses);
  }
  return scenarios;
}

std::vector<Coverage> coverage_for(const Criteria& criteria, const GenerateOptions& options) {
  const bool aims_at_all = !options.minimal && options.cover != Cover::random;
  std::vector<Coverage> all;
  for (const Criterion criterion : every<Criterion>) {
    if (criterion == Criterion::pairs && options.cover != Cover::pairs) continue;
    Coverage& coverage = all.emplace_back(criteria.coverage(criterion));
    // A list of what a suite never set out to cover would bury the rest.
    if (!aims_at_all && criterion != Criterion::rows) coverage.uncovered.clear();
  }
  return all;
}

}  // namespace

Suite generate(std::span<const Universe> universes, const GenerateOptions& options) {
  const Header& design = universes.front().setup.header;
  const bool many = universes.size() > 1;
  const StepFilter allowed = [&](const Step& step) {
    return (!options.by_hand || can_stage_by_hand(step, profile_of(design).product)) &&
           (!many || !names_a_real_address(step)) &&
           (!options.staging.can_stage || options.staging.can_stage(step));
  };

  Criteria criteria(many);
  Coverer coverer(criteria);
  std::deque<Script> scripts;
  for (const Universe& universe : universes) {
    coverer.count_reachable(scripts.emplace_back(universe, allowed, options.staging.prompt_blocks_managed),
                            options.cover == Cover::pairs);
  }

  const auto is_allowed = [&](const Scenario& scenario) { return scripts.front().allows(scenario); };
  Suite suite;
  std::vector<Scenario> drafts;
  const std::vector<Scenario> nestings = nesting_scenarios(design);
  if (options.cover == Cover::random) {
    suite.seed = options.seed;
    drafts = random_scenarios(scripts, options);
  } else {
    add_covering(scripts, coverer, criteria, options.cover, drafts);
    drafts.insert(drafts.end(), nestings.begin(), nestings.end());
  }
  std::erase_if(drafts, std::not_fn(is_allowed));
  if (options.minimal) {
    const std::vector<Scenario> pool = std::exchange(drafts, minimal_suite(scripts, drafts));
    if (options.with_path_rules) drafts.insert(drafts.end(), nestings.begin(), nestings.end());
    std::erase_if(drafts, std::not_fn(is_allowed));
    if (options.with_path_rules) add_missing_rules(scripts.front(), pool, drafts);
  }
  suite.scenarios = finished(std::move(drafts), options);

  std::future<FaultScore> faults = std::async(options.jobs > 1 ? std::launch::async : std::launch::deferred,
                                              [&] { return fault_score(suite.scenarios); });
  criteria.forget_measures();
  for (const Scenario& scenario : suite.scenarios) criteria.measure(scenario);
  suite.coverage = coverage_for(criteria, options);
  suite.row_uses = criteria.row_uses();
  suite.faults = faults.get();
  return suite;
}

}  // namespace sandcheck::sim
