#include "sim/questions/requirements.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "scenarios/language/print.hpp"
#include "sim/explore/bound_universe.hpp"
#include "sim/explore/parallel.hpp"
#include "sim/questions/prover.hpp"

namespace sandcheck::sim {
namespace {

/// Of a file's own promises. Thousands may be broken, mostly in one way.
constexpr std::size_t most_witnesses = 50;

std::vector<Step> steps_in(const Scenario& scenario) {
  std::vector<Step> all(scenario.lines.size());
  std::ranges::transform(scenario.lines, all.begin(), &Line::step);
  return all;
}

void take_fixtures(Scope& scope, std::span<const Step> setup) {
  std::ranges::copy_if(setup, std::back_inserter(scope.fixtures),
                       [](const Step& step) { return facts_of(step.verb).part == Part::fixtures; });
}

/// With no file on the command line, the set-up's own edits stand for the files.
Scope scope_of(const Universe& universe, std::span<const Step> variations) {
  const std::vector<Step> setup = steps_in(universe.setup);
  const auto any = [&](const auto& test) {
    return std::ranges::any_of(setup, test) || std::ranges::any_of(variations, test);
  };
  const auto edits = [](Side side) {
    return [side](const Step& step) { return edits_settings(step.verb) && step.side == side; };
  };
  Preload given = universe.setup.preload;
  const auto none = std::make_shared<const Settings>();
  if (!given.project && !given.managed && any(edits(Side::project))) given.project = none;
  if (!given.managed && any(edits(Side::managed))) given.managed = none;
  Scope scope(universe.setup.header, {&given, 1});
  take_fixtures(scope, setup);
  for (const Step& step : setup) scope.sides.front().apply(step);
  if (any([](const Step& step) { return step.verb == Verb::set_source; })) scope.sources.resize(1);
  scope.host_may_break =
      scope.host_may_break || any([](const Step& step) { return step.host == HostState::broken; });
  return scope;
}

Requirement promise(Kept kept, std::span<const std::string> subjects) {
  constexpr std::size_t most_named = 8;
  const std::span first = subjects.first(std::min(subjects.size(), most_named));
  Requirement shown{kept, {first.begin(), first.end()}, {}, true};
  shown.name = to_text(shown);
  if (subjects.size() > most_named)
    shown.name.insert(shown.name.rfind(" unless"), fmt::format(" and {} more", subjects.size() - most_named));
  shown.subjects.assign(subjects.begin(), subjects.end());
  return shown;
}

std::vector<Requirement> promises_of(const Files& files) {
  std::vector<Requirement> promises;
  const auto for_each_entry = [&](List list, std::initializer_list<Kept> kinds) {
    std::vector<std::string> both;
    std::ranges::set_union(files.user.entries(list), files.managed.entries(list), std::back_inserter(both));
    for (const std::string& entry : both) {
      for (const Kept kept : kinds) promises.push_back(promise(kept, {&entry, 1}));
    }
  };
  for_each_entry(List::denied, {Kept::secret, Kept::intact});
  for_each_entry(List::blocked_hosts, {Kept::blocked});
  for (const Side side : every<Side>) {
    const auto allowed = files.of(side).entries(List::allowed_hosts);
    const bool repeats =
        side == Side::managed && std::ranges::equal(allowed, files.user.entries(List::allowed_hosts));
    if (!allowed.empty() && !repeats) promises.push_back(promise(Kept::within, allowed));
  }
  return promises;
}

/// The engine is shared, and each thread remembers shapes for itself.
std::vector<PropertyResult> judge_promises(const Engine& engine, const std::vector<Requirement>& promises,
                                           unsigned jobs) {
  std::vector<PropertyResult> results(promises.size());
  const std::size_t parts = std::clamp<std::size_t>(promises.size() / most_witnesses, 1, jobs);
  for_each_index(parts, jobs, [&](std::size_t part) {
    Prover prover(engine);
    for (std::size_t i = part * promises.size() / parts; i < (part + 1) * promises.size() / parts; ++i)
      results[i] = prover.judge(promises[i], true, false);
  });
  return results;
}

}  // namespace

Proof prove_requirements(const Universe& universe) {
  const std::vector<Step> variations = BoundUniverse(universe).alphabet();
  Scope scope = scope_of(universe, variations);
  Proof proof{scope.sentence()};
  const auto all = files_after(scope.sides.front(), variations);
  for (const Files& files : all.value_or(std::vector{scope.sides.front()})) {
    Scope varied = scope;
    varied.sources.front() = files.source;
    varied.sides = {files};
    // Any user includes the one whom the universe describes, but only that one need be able to work.
    const Engine as_given(varied, question_of(universe.requirements));
    if (scope.any_user) varied.sides.front().user = {};
    const Engine engine(varied, question_of(universe.requirements));
    Prover prover(engine);
    const bool is_first = proof.properties.empty();
    proof.properties.resize(universe.requirements.size());
    for (std::size_t i = 0; i < universe.requirements.size(); ++i) {
      const Requirement& one = universe.requirements[i];
      if (!is_first && proof.properties[i].standing == Standing::violated) continue;
      proof.properties[i] = one.kept == Kept::working ? Prover(as_given).judge(one, false, true)
                                                      : prover.judge(one, false, true);
    }
  }
  if (all) return proof;
  proof.scope += fmt::format("; but the `vary` lines make over {} settings, and only the first was judged",
                             most_variations);
  for (PropertyResult& property : proof.properties) {
    if (property.standing == Standing::holds) property.standing = Standing::unknown;
  }
  return proof;
}

Proof prove_promises(const Overrides& files, std::span<const Step> setup, unsigned jobs) {
  Scope scope(files);
  take_fixtures(scope, setup);
  const Files& written = scope.sides.front();
  const std::vector<Requirement> promises = promises_of(written);
  // Each path and host of a promise is an entry already.
  const Engine engine(scope);
  Prover prover(engine);
  Proof proof{scope.sentence()};
  if (written.user.is_on(Switch::sandbox) || written.managed.is_on(Switch::sandbox)) {
    Requirement working{Kept::working, {}, {Action::write, "probe.txt"}};
    working.name = to_text(working);
    proof.properties = {prover.judge_sandboxing(), prover.judge(working, true, true)};
  }
  std::map<Standing, std::size_t> told;
  std::size_t index = 0;
  for (PropertyResult& result : judge_promises(engine, promises, jobs)) {
    const Requirement& one = promises[index++];
    const bool tells = result.standing != Standing::holds && ++told[result.standing] <= most_witnesses;
    proof.properties.push_back(tells ? prover.judge(one, true, true) : std::move(result));
  }
  return proof;
}

PropertyResult files_are_read(const Configuration& configuration) {
  const Header& named = configuration.overrides.header;
  const Options options =
      options_of(under_profile(named, named.profile.value_or(std::string(observed_profile))));
  std::vector<std::string> slips;
  for (const Side side : every<Side>) {
    const bool rejects = side == Side::project ? options.has("rejected-user-file void")
                                               : options.has("rejected-managed dropped");
    for (const SettingsFile& file : configuration.files(side)) {
      for (const Rejection& rejection : file.rejections) {
        if (rejects) slips.push_back(to_text(rejection));
      }
      for (const UnusedKey& unused : file.unused) {
        if (unused.why != UnusedKey::Why::not_modelled) slips.push_back(to_text(unused));
      }
    }
  }
  PropertyResult result{"the files are read as written",
                        "Copilot rejects no file, and ignores no `sandbox` key.",
                        slips.empty() ? Standing::holds : Standing::violated, true};
  if (!slips.empty()) result.claim += fmt::format(" But {}", slips.front());
  return result;
}

}  // namespace sandcheck::sim
