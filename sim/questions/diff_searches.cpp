#include "sim/questions/diff_searches.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/policy/partition.hpp"
#include "sim/explore/bound_universe.hpp"
#include "sim/questions/scope.hpp"

namespace sandcheck::sim {
namespace {

void add_both_values(std::vector<Step>& alphabet, Switch key) {
  for (const bool on : {true, false}) alphabet.push_back(steps::set(Side::project, key, on));
}

DiffSearches universe_searches(const std::array<DiffSide, 2>& sides) {
  DiffSearches searches;
  std::set<std::string> names;
  for (std::size_t i = 0; i < sides[0].universes.size(); ++i) {
    DiffSearch search{{sides[0].universes[i].setup, sides[1].universes[i].setup}};
    // Past a visible difference of two designs, all that follows is its consequence.
    search.plan.past_observations =
        options_of(search.setups[0].header) == options_of(search.setups[1].header);
    std::set<std::string> sessions;
    for (const DiffSide& side : sides) {
      const Universe& universe = side.universes[i];
      const BoundUniverse bound(universe);
      // A search that cannot finish is worth only a look for early differences.
      constexpr std::size_t a_look = 20'000;
      if (bound.least_views() > static_cast<double>(search.plan.most_states))
        search.plan.most_states = a_look;
      std::ranges::copy(bound.alphabet(), std::back_inserter(search.plan.alphabet));
      // All that another session can do to this one is to save a default.
      if (universe.sessions > 1 && !options_of(universe.setup.header).has("command-scope session")) {
        add_both_values(search.plan.alphabet, Switch::sandbox);
      }
      for (const std::string& name : bound.session_names(bound.initial().sessions.size() + 1))
        sessions.insert(name);
      names.insert(universe.name);
    }
    for (const std::string& session : sessions) searches.all.emplace_back(search).plan.session = session;
  }
  searches.scope =
      fmt::format("every step of {}: {}", counted(names.size(), "universe"), fmt::join(names, ", "));
  return searches;
}

/// The searches of two sets of settings under one design.
class SettingsSearches {
 public:
  SettingsSearches(const std::array<DiffSide, 2>& sides, const std::array<Header, 2>& headers,
                   bool worst_user)
      : headers_(headers), worst_user_(worst_user) {
    const model::Site site(headers.front());
    std::vector<const Settings*> files{&extra_};
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const Preload& preload = sides[i].overrides.preload;
      projects_[i] = preload.settings(Side::project);
      managed_[i] = preload.settings(Side::managed);
      files.insert(files.end(), {&projects_[i], &managed_[i]});
      if (worst_user) add_entries(worst_user_entries(managed_[i], site.places));
    }
    add_parents_of_changed_denials(site.places);
    classes_ = partition(files, site);
  }

  void add_to(std::vector<DiffSearch>& searches) const {
    // The life of a session is tried where the fewest rules apply. Prompts elsewhere show in their own
    // classes.
    const auto elsewhere = std::ranges::min_element(classes_, {}, [](const OperationClass& group) {
      return std::pair(group.switches.size(), group.entries.size());
    });
    std::vector<Step>& alphabet = searches.emplace_back(search_on({&*elsewhere, 1})).plan.alphabet;
    alphabet.push_back(steps::operate({}, {Action::token}));
    for (const Verb verb : model::own_verbs()) alphabet.push_back(steps::in({}, verb));
    for (const HostState host : every<HostState>) alphabet.push_back(steps::host(host));
    for (const Source source : every<Source>) alphabet.push_back(steps::source(source));
    add_both_values(alphabet, Switch::sandbox);
    if (worst_user_) add_both_values(alphabet, Switch::bypass);

    for (const OperationClass& group : classes_) {
      searches.push_back(search_on({&group, 1}));
      // Where the managed lists admit no grant, opening a project beside the denial does as well.
      for (const auto& [list, text] : group.entries) {
        if (list != List::denied || !changed_denials_.contains(text)) continue;
        for (Scenario& setup : searches.emplace_back(search_on({&group, 1})).setups)
          setup.header.workspace = changed_denials_.at(text);
      }
    }
  }

 private:
  void add_entries(const Settings& more) {
    for (const List list : every<List>) {
      for (const std::string& entry : more.entries(list)) extra_.add(list, entry);
    }
  }

  /// A denial that no grant reaches today matters as soon as one does.
  void add_parents_of_changed_denials(const Places& places) {
    for (const std::array<Settings, 2>* pair : {&projects_, &managed_}) {
      for (const Step& edit : steps::between(Side::project, pair->front(), pair->back())) {
        if (edit.list != List::denied) continue;
        const std::string parent(parent_of(places.full_path(edit.text)));
        extra_.add(List::readwrite, parent);
        changed_denials_.emplace(edit.text, parent);
      }
    }
  }

  [[nodiscard]] std::array<Scenario, 2> setups_on(std::span<const OperationClass> classes) const {
    std::array<Scenario, 2> setups;
    for (std::size_t i = 0; i < setups.size(); ++i) {
      setups[i].header = headers_[i];
      const model::Site site(headers_[i]);
      setups[i].preload = {std::make_shared<const Settings>(narrowed(projects_[i], classes, site)),
                           std::make_shared<const Settings>(narrowed(managed_[i], classes, site))};
    }
    return setups;
  }

  [[nodiscard]] DiffSearch search_on(std::span<const OperationClass> classes) const {
    DiffSearch search{setups_on(classes), {.alphabet = {steps::start({}), steps::in({}, Verb::sandbox_on)}}};
    std::vector<Step>& alphabet = search.plan.alphabet;
    for (const OperationClass& group : classes) {
      for (const Operation& probe : group.probes) alphabet.push_back(steps::operate({}, probe));
      for (const auto& [list, text] : group.entries) {
        if (extra_.contains(list, text)) alphabet.push_back(steps::add(Side::project, list, text));
      }
      for (const Switch key : group.switches) {
        if (worst_user_) alphabet.push_back(steps::set(Side::project, key, false));
      }
    }
    return search;
  }

  std::array<Header, 2> headers_;
  bool worst_user_;
  std::array<Settings, 2> projects_;
  std::array<Settings, 2> managed_;
  Settings extra_;                                      ///< entries that the user may add on both sides
  std::map<std::string, std::string> changed_denials_;  ///< and the parent of each
  std::vector<OperationClass> classes_;
};

/// Whatever neither side names is tried both ways.
std::vector<Header> designs_left_open(const Header& named, std::span<const Preload> files) {
  std::vector<Header> sites = sites_for({.platform = named.platform}, files);
  // Relative entries start at the working directory, which need not be the workspace.
  if (!named.cwd) sites.emplace_back(sites.front()).cwd = "src";
  return designs_at(sites, named);
}

}  // namespace

DiffSearches diff_searches(const std::array<DiffSide, 2>& sides) {
  if (!sides[0].universes.empty()) return universe_searches(sides);
  const std::array files{sides[0].overrides.preload, sides[1].overrides.preload};
  const bool worst_user = is_for_any_user(files);
  const std::vector<Header> designs =
      designs_left_open(overridden(sides[0].overrides.header, sides[1].overrides.header), files);
  DiffSearches searches;
  for (const Header& design : designs) {
    const std::array headers{overridden(sides[0].overrides.header, design),
                             overridden(sides[1].overrides.header, design)};
    SettingsSearches(sides, headers, worst_user).add_to(searches.all);
  }
  searches.scope =
      fmt::format("the life of a session, and every path, host and switch that either side names{}, under {}",
                  worst_user ? " or the worst user might" : "",
                  counted(designs.size(), "choice of profile, place and grant-in-deny",
                          "choices of profile, place and grant-in-deny"));
  return searches;
}

}  // namespace sandcheck::sim
