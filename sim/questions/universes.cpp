#include "sim/questions/universes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/policy/partition.hpp"
#include "model/policy/reading.hpp"
#include "model/vocabulary/embedded.hpp"
#include "scenarios/language/parse.hpp"
#include "sim/questions/scope.hpp"

namespace sandcheck {
std::span<const EmbeddedFile> built_in_universe_files();
}

namespace sandcheck::sim {
namespace {

/// Each varied edit multiplies the states by four: saved or not, held or not.
constexpr std::size_t most_edits_varied = 3;
/// Further edits only double them, as each subset of those is a set-up of its own. With many, one is varied.
constexpr std::size_t most_edits_in_a_class = 12;

/// The step that gives a switch, or an entry's presence, the other value from the one it has in `project`.
Step flipping(const Settings& project, Switch key) {
  return steps::set(Side::project, key, !project.is_on(key));
}

Step flipping(const Settings& project, List list, const std::string& entry) {
  return project.contains(list, entry) ? steps::remove(Side::project, list, entry)
                                       : steps::add(Side::project, list, entry);
}

class Deriver {
 public:
  Deriver(const Header& header, const Preload& preload, bool site_is_named)
      : header_(header),
        site_(header),
        project_(preload.settings(Side::project)),
        managed_(preload.settings(Side::managed)),
        has_managed_(preload.managed != nullptr),
        worst_(is_for_any_user({&preload, 1})),
        editable_(worst_ ? worst_user_entries(managed_, site_.places) : project_),
        classes_(partition(std::array<const Settings*, 2>{&editable_, &managed_}, site_)),
        suffix_(site_is_named ? fmt::format(" ({}, in {} of {})", word(platform_of(header)),
                                            site_.places.cwd(), site_.places.workspace())
                              : "") {}

  void add_lifecycle(std::vector<Universe>& universes) const {
    const auto [edit, classes] = telling_edit();
    Universe life = universe_on("lifecycle", classes, project_);
    life.sessions = 2;
    for (const OperationClass& group : classes) life.probes.push_back(group.probes.front());
    life.varied = {flipping(project_, Switch::sandbox), steps::host(HostState::broken)};
    life.launches = {Launch::sandbox, Launch::no_sandbox};
    if (!has_managed_) {
      life.varied.push_back(steps::set(Side::managed, Switch::sandbox, true));
      life.varied.push_back(steps::set(Side::managed, Switch::fail_closed, true));
    }
    Universe enterprise = life;
    life.varied.push_back(edit);
    if (!has_managed_) life.varied.push_back(steps::set(Side::managed, Switch::bypass, false));
    enterprise.name = "enterprise" + suffix_;
    enterprise.varied.insert(enterprise.varied.end(),
                             {flipping(project_, Switch::bypass), steps::managed(Verb::undetermined),
                              steps::source(Source::server)});
    universes.push_back(std::move(life));
    universes.push_back(std::move(enterprise));
  }

  void add_classes(std::vector<Universe>& universes) const {
    Settings confining = project_;
    confining.set(Switch::sandbox, true);
    for (const OperationClass& group : classes_) add_class(universes, group, confining);

    Universe whole{.name = "the whole files" + suffix_, .setup = {.header = header_}, .sessions = 1};
    whole.setup.preload = {std::make_shared<const Settings>(confining),
                           std::make_shared<const Settings>(managed_)};
    for (const OperationClass& group : classes_)
      whole.probes.insert(whole.probes.end(), group.probes.begin(), group.probes.end());
    universes.push_back(std::move(whole));
  }

 private:
  [[nodiscard]] Universe universe_on(const std::string& name, std::span<const OperationClass> classes,
                                     const Settings& project) const {
    Universe universe{.name = name + suffix_, .setup = {.header = header_}, .sessions = 1};
    universe.setup.preload = {std::make_shared<const Settings>(narrowed(project, classes, site_)),
                              std::make_shared<const Settings>(narrowed(managed_, classes, site_))};
    return universe;
  }

  [[nodiscard]] std::vector<Step> edits_of(const OperationClass& group) const {
    std::vector<Step> edits;
    for (const auto& [list, text] : group.entries) {
      if (editable_.contains(list, text)) edits.push_back(flipping(project_, list, text));
    }
    for (const Switch key : group.switches) edits.push_back(flipping(project_, key));
    return edits;
  }

  void add_class(std::vector<Universe>& universes, const OperationClass& group,
                 const Settings& project) const {
    Universe universe = universe_on(group.name, {&group, 1}, project);
    universe.probes = group.probes;
    const std::vector<Step> edits = edits_of(group);
    const std::size_t varied =
        edits.size() > 2 * most_edits_varied ? 1 : std::min(edits.size(), most_edits_varied);
    universe.varied.assign(edits.begin(), edits.begin() + static_cast<std::ptrdiff_t>(varied));
    const std::span<const Step> rest = std::span(edits).subspan(varied);
    if (edits.size() > most_edits_in_a_class) {
      universe.left_out =
          fmt::format("{} entries and switches bear on it, and at most {} can be varied together",
                      edits.size(), most_edits_in_a_class);
      universes.push_back(std::move(universe));
      return;
    }
    for (std::size_t subset = 0; subset < std::size_t{1} << rest.size(); ++subset) {
      Universe& one = universes.emplace_back(universe);
      for (std::size_t i = 0; i < rest.size(); ++i) {
        if (((subset >> i) & 1U) != 0) one.setup.lines.push_back({rest[i]});
      }
    }
  }

  [[nodiscard]] bool allows(const OperationClass& group, const Step* edit = nullptr) const {
    Settings project = narrowed(project_, {&group, 1}, site_);
    if (edit != nullptr) apply_edit(project, *edit);
    const model::Policy policy = policy_as_read(project, narrowed(managed_, {&group, 1}, site_), site_);
    return verdict(policy, model::Request(group.probes.front(), site_), site_).outcome == Outcome::allow;
  }

  /// An edit that a session can tell from none, if possible of one of the file's own entries, with classes
  /// for a read that it flips, one that stays denied and one that stays allowed.
  [[nodiscard]] std::pair<Step, std::vector<OperationClass>> telling_edit() const {
    std::vector<std::pair<Step, const OperationClass*>> candidates;
    const auto is_path = [](const OperationClass& group) {
      return touches_files(group.probes.front().action);
    };
    for (const OperationClass& group : classes_) {
      for (Step& edit : is_path(group) ? edits_of(group) : std::vector<Step>())
        candidates.emplace_back(std::move(edit), &group);
    }
    std::ranges::stable_partition(candidates,
                                  [](const auto& one) { return one.first.verb != Verb::set_switch; });
    const auto flips = [&](const auto& one) {
      return allows(*one.second) != allows(*one.second, &one.first);
    };
    const auto telling = std::ranges::find_if(candidates, flips);
    const auto& chosen = telling == candidates.end() ? candidates.front() : *telling;
    const Step& edit = chosen.first;
    std::vector classes{*chosen.second};
    for (const bool allowed : {false, true}) {
      const auto steady = std::ranges::find_if(classes_, [&](const OperationClass& group) {
        return is_path(group) && allows(group) == allowed && allows(group, &edit) == allowed;
      });
      if (steady != classes_.end()) classes.push_back(*steady);
    }
    return {edit, classes};
  }

  Header header_;
  model::Site site_;
  Settings project_;
  Settings managed_;
  bool has_managed_;
  bool worst_;
  Settings editable_;  ///< the user's entries that come and go
  std::vector<OperationClass> classes_;
  std::string suffix_;
};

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
  const std::vector<Header> sites = sites_for(overrides.header, {&overrides.preload, 1});
  std::vector<Universe> universes;
  for (const Header& header : sites) {
    const Deriver deriver(header, overrides.preload, sites.size() > 1);
    if (universes.empty()) deriver.add_lifecycle(universes);
    deriver.add_classes(universes);
  }
  return universes;
}

std::vector<Universe> universes_for(const Overrides& overrides) {
  const bool has_settings = overrides.preload.project || overrides.preload.managed;
  return has_settings ? derived_universes(overrides) : built_in_universes(overrides);
}

}  // namespace sandcheck::sim
