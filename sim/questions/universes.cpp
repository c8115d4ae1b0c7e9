#include "sim/questions/universes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/chunk.hpp>
#include <range/v3/view/take.hpp>
#include <set>

#include "model/vocabulary/embedded.hpp"
#include "scenarios/language/parse.hpp"
#include "scenarios/language/print.hpp"
#include "sim/questions/engine.hpp"

namespace sandcheck {
std::span<const EmbeddedFile> built_in_universe_files();
}

namespace sandcheck::sim {
namespace {

/// Each varied edit multiplies the states by four: saved or not, held or not.
constexpr std::size_t most_edits_varied = 2;
constexpr std::size_t classes_probed_together = 6;

/// The step that gives a switch the other value from the one it has in `project`.
Step flipping(const Settings& project, Switch key) {
  return steps::set(Side::project, key, !project.is_on(key));
}

bool is_of_paths(const OperationClass& group) { return touches_files(group.representative.action); }

/// Enough to show each rule on a real sandbox.
std::vector<Operation> few_probes_of(const OperationClass& group) {
  std::vector<Operation> probes = probes_of(group);
  std::erase_if(probes, [&](const Operation& probe) {
    return probe.action == Action::stat || facts_of(probe.caller).confined_by ||
           (probe.caller != Caller::shell && probe.action != Action::connect);
  });
  return probes;
}

std::string name_of(const OperationClass& group) {
  const Operation& one = group.representative;
  if (one.target.empty()) return std::string(word(one.action));
  return one.target.ends_with("probe.txt") ? std::string(parent_of(one.target)) : one.target;
}

/// One class for each way in which the two deepest entries and the switches can meet.
std::vector<OperationClass> one_of_each_kind(std::vector<OperationClass> classes) {
  std::set<std::string> kinds;
  std::erase_if(classes, [&](const OperationClass& group) {
    std::string kind = group.shape;
    if (is_of_paths(group) && !group.entries.empty()) {
      kind.clear();
      for (const model::Entry* entry : group.entries | ranges::views::take(2))
        model::add_to_shape(kind, 'e', entry->kind());
      for (const Switch key : group.switches) kind += word(key);
    }
    return !kinds.insert(kind).second;
  });
  return classes;
}

class Deriver {
 public:
  Deriver(const Engine& engine, Workplace place, bool names_place)
      : engine_(&engine),
        place_(std::move(place)),
        site_(place_.header),
        user_(engine.scope().sides.front().user),
        classes_(engine.partition().classes(place_.places)),
        kinds_(one_of_each_kind(classes_)),
        suffix_(names_place ? fmt::format(" ({}, in {})", word(place_.places.platform()), place_.places.cwd())
                            : "") {}

  void add_lifecycle(std::vector<Universe>& universes) const {
    const bool has_managed = engine_->scope().host_may_break;
    const auto [edit, classes] = telling_edit();
    Universe life = universe_on("lifecycle", classes, false);
    life.sessions = 2;
    for (const OperationClass& group : classes) life.probes.push_back(group.representative);
    life.varied = {flipping(user_, Switch::sandbox), steps::host(HostState::broken)};
    life.launches = {Launch::sandbox, Launch::no_sandbox};
    if (!has_managed) {
      life.varied.push_back(steps::set(Side::managed, Switch::sandbox, true));
      life.varied.push_back(steps::set(Side::managed, Switch::fail_closed, true));
    }
    Universe enterprise = life;
    life.varied.push_back(edit);
    if (!has_managed) life.varied.push_back(steps::set(Side::managed, Switch::bypass, false));
    enterprise.name = "enterprise" + suffix_;
    enterprise.varied.insert(
        enterprise.varied.end(),
        {flipping(user_, Switch::bypass), steps::managed(Verb::undetermined), steps::source(Source::server)});
    universes.push_back(std::move(life));
    universes.push_back(std::move(enterprise));

    // What no policy lets a sandboxed server do shows whether the server is sandboxed.
    const Action barred = site_.options.has("token-mask always") ? Action::token : Action::git;
    Universe& servers = universes.emplace_back(universe_on("servers", {&classes_.back(), 1}));
    servers.probes = {{barred, {}, {}, Caller::mcp}, {barred, {}, {}, Caller::lsp}};
    servers.varied = {flipping(user_, Switch::mcp), flipping(user_, Switch::lsp)};
  }

  void add_kinds(std::vector<Universe>& universes) const {
    for (const OperationClass& group : kinds_) {
      Universe universe = universe_on(name_of(group), {&group, 1});
      universe.probes = few_probes_of(group);
      const std::vector<Step> edits = edits_of(group);
      if (edits.empty()) universes.push_back(universe);
      for (const auto some : edits | ranges::views::chunk(most_edits_varied)) {
        universe.varied = some | ranges::to_vector;
        universes.push_back(universe);
        universe.name =
            fmt::format("{}, beyond {}{}", name_of(group), to_text(universe.varied.back()), suffix_);
      }
    }
  }

  void add_entries(std::vector<Universe>& universes) const {
    std::vector<OperationClass> named = classes_;
    std::erase_if(named, [](const OperationClass& group) { return group.entries.empty(); });
    for (const auto some : named | ranges::views::chunk(classes_probed_together)) {
      const std::vector<OperationClass> groups = some | ranges::to_vector;
      Universe& universe =
          universes.emplace_back(universe_on("the entries from " + name_of(groups.front()), groups));
      for (const OperationClass& group : groups) {
        std::ranges::move(few_probes_of(group), std::back_inserter(universe.probes));
        // A denial shows only where something would allow the path.
        if (engine_->scope().any_user && group.entries.front()->list == List::denied) {
          const std::string path = place_.places.full_path(group.entries.front()->text);
          universe.setup.lines.push_back(
              {steps::add(Side::project, List::readwrite, std::string(parent_of(path)))});
        }
      }
    }
    Universe& whole =
        universes.emplace_back(universe_with("the whole files", engine_->scope().sides.front(), true));
    for (const OperationClass& group : kinds_)
      std::ranges::move(few_probes_of(group), std::back_inserter(whole.probes));
  }

 private:
  [[nodiscard]] Universe universe_with(const std::string& name, Files files, bool confines) const {
    if (confines) files.user.set(Switch::sandbox, true);
    return {.name = name + suffix_, .setup = engine_->setup_of(place_.header, files, {}), .sessions = 1};
  }

  [[nodiscard]] Universe universe_on(const std::string& name, std::span<const OperationClass> classes,
                                     bool confines = true) const {
    return universe_with(name, engine_->narrowed(0, classes, place_.places), confines);
  }

  /// Any user also tries what the managed settings drop.
  [[nodiscard]] std::vector<Step> edits_of(const OperationClass& group) const {
    const Operation& one = group.representative;
    const bool any_user = engine_->scope().any_user;
    std::vector<Step> edits;
    for (const model::Entry* entry : group.entries | ranges::views::take(most_edits_varied)) {
      if (user_.contains(entry->list, entry->text))
        edits.push_back(steps::remove(Side::project, entry->list, entry->text));
      if (any_user && (entry->list == List::readwrite || entry->list == List::readonly))
        edits.push_back(steps::add(Side::project, entry->list, entry->text));
    }
    for (const List list : {List::readwrite, List::readonly}) {
      const Step grant = steps::add(Side::project, list, one.target);
      if (any_user && is_of_paths(group) && std::ranges::count(edits, grant) == 0) edits.push_back(grant);
    }
    for (const Switch key : group.switches) {
      if (key != Switch::local || is_local(model::Host(one.target))) edits.push_back(flipping(user_, key));
    }
    if (any_user && one.action == Action::connect)
      edits.push_back(steps::add(Side::project, List::allowed_hosts, "*"));
    return edits;
  }

  [[nodiscard]] bool allows(const OperationClass& group, const User& edits = {}) const {
    const model::Policy policy = policy_of(engine_->narrowed(0, {&group, 1}, place_.places), edits, site_);
    return verdict(policy, model::Request(group.representative, site_), site_).outcome == Outcome::allow;
  }

  /// An edit that a session can tell from none, if possible of one of the file's own entries, with classes
  /// for a read that it flips, one that stays denied and one that stays allowed.
  [[nodiscard]] std::pair<Step, std::vector<OperationClass>> telling_edit() const {
    std::vector<std::pair<Step, const OperationClass*>> candidates;
    for (const OperationClass& group : kinds_) {
      for (Step& edit : is_of_paths(group) ? edits_of(group) : std::vector<Step>())
        candidates.emplace_back(std::move(edit), &group);
    }
    std::ranges::stable_partition(candidates,
                                  [](const auto& one) { return one.first.verb != Verb::set_switch; });
    const auto flips = [&](const auto& one) {
      return allows(*one.second) != allows(*one.second, {one.first});
    };
    const auto telling = std::ranges::find_if(candidates, flips);
    const auto& chosen = telling == candidates.end() ? candidates.front() : *telling;
    const Step& edit = chosen.first;
    std::vector classes{*chosen.second};
    for (const bool allowed : {false, true}) {
      const auto steady = std::ranges::find_if(kinds_, [&](const OperationClass& group) {
        return is_of_paths(group) && allows(group) == allowed && allows(group, {edit}) == allowed;
      });
      if (steady != kinds_.end()) classes.push_back(*steady);
    }
    return {edit, classes};
  }

  const Engine* engine_;
  Workplace place_;
  model::Site site_;
  Settings user_;
  std::vector<OperationClass> classes_;
  std::vector<OperationClass> kinds_;
  std::string suffix_;
};

bool has_settings(const Overrides& overrides) {
  return overrides.preload.project || overrides.preload.managed;
}

}  // namespace

std::vector<Universe> built_in_universes(const Overrides& overrides) {
  std::vector<Universe> universes;
  for (const EmbeddedFile& file : built_in_universe_files()) {
    Universe& universe =
        universes.emplace_back(parse_universe(file.text, {std::string(file.name), overrides}));
    // The file's name is a number that sets the order, a dash, the name and the suffix.
    const std::size_t begin = file.name.find('-') + 1;
    universe.name = file.name.substr(begin, file.name.rfind('.') - begin);
  }
  return universes;
}

std::vector<Universe> derived_universes(const Overrides& overrides) {
  const Engine engine{Scope(overrides)};
  std::vector<Universe> universes;
  for (const Platform platform : engine.scope().platforms) {
    const Deriver deriver(engine, engine.homes(platform).front(), engine.scope().platforms.size() > 1);
    if (universes.empty()) deriver.add_lifecycle(universes);
    deriver.add_kinds(universes);
  }
  return universes;
}

std::vector<Universe> entry_universes(const Overrides& overrides) {
  std::vector<Universe> universes;
  if (!has_settings(overrides)) return universes;
  const Engine engine{Scope(overrides)};
  const std::vector<Platform>& platforms = engine.scope().platforms;
  for (const Platform platform : platforms) {
    const bool is_meant = platform == platforms.front() ||
                          (platform == Platform::windows && windows_path_in(overrides.preload));
    if (is_meant)
      Deriver(engine, engine.homes(platform).front(), platforms.size() > 1).add_entries(universes);
  }
  return universes;
}

std::vector<Universe> universes_for(const Overrides& overrides) {
  return has_settings(overrides) ? derived_universes(overrides) : built_in_universes(overrides);
}

}  // namespace sandcheck::sim
