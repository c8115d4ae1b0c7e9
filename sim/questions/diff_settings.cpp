#include <fmt/format.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <range/v3/view/cartesian_product.hpp>
#include <set>

#include "sim/explore/parallel.hpp"
#include "sim/questions/diff_searches.hpp"
#include "sim/questions/engine.hpp"

namespace sandcheck::sim {
namespace {

using Sides = std::array<DiffSide, 2>;
/// Each side's outcome, and the rule behind it.
using Way = std::array<std::pair<Outcome, model::Rule>, 2>;

bool is_changed(const model::Entry* entry) {
  return std::ranges::any_of(every<Side>, [&](Side owner) {
    return entry->is_in(Engine::file_of(0, owner)) != entry->is_in(Engine::file_of(1, owner));
  });
}

std::array<Header, 2> headers_at(const Sides& sides, const Header& design) {
  return {overridden(design, {.profile = sides[0].overrides.header.profile,
                              .options = sides[0].overrides.header.options}),
          overridden(design, {.profile = sides[1].overrides.header.profile,
                              .options = sides[1].overrides.header.options})};
}

DiffSearch search_on(const Engine& engine, const std::array<Header, 2>& headers, const OperationClass& group,
                     Source source, const User& user) {
  DiffSearch search{.plan = {.alphabet = {steps::start({}), steps::start({}, Launch::sandbox)}}};
  for (std::size_t side = 0; side < headers.size(); ++side) {
    Files files = engine.narrowed(side, {&group, 1}, Places(headers[side]));
    files.source = source;
    search.setups[side] = engine.setup_of(headers[side], files, user);
  }
  return search;
}

/// The life of a session is tried on one operation that both sides deny.
void add_lifecycle(std::vector<DiffSearch>& searches, const Engine& engine,
                   const std::array<Header, 2>& headers) {
  const Scope& scope = engine.scope();
  auto [group, probe] = engine.forbidden(headers.front());
  std::vector<User> users{{}};
  if (scope.any_user) {
    for (const Switch key : {Switch::bypass, Switch::mcp, Switch::lsp})
      users.push_back({steps::set(Side::project, key, false)});
    users = with_switches(std::move(users), std::array{Switch::sandbox});
  }
  for (const auto [source, user] : ranges::views::cartesian_product(scope.sources, users)) {
    std::vector<Step>& alphabet =
        searches.emplace_back(search_on(engine, headers, group, source, user)).plan.alphabet;
    for (const Caller caller : {Caller::shell, Caller::mcp, Caller::lsp}) {
      probe.caller = caller;
      alphabet.push_back(steps::operate({}, probe));
    }
    for (const Verb verb : model::own_verbs()) alphabet.push_back(steps::in({}, verb));
    for (const HostState host : {HostState::ok, HostState::broken}) alphabet.push_back(steps::host(host));
  }
}

/// Compares the two policies on every class, for every user, on one platform.
class PolicyComparer {
 public:
  PolicyComparer(const Engine& engine, const Sides& sides) : engine_(&engine), sides_(&sides) {}

  std::map<Way, DiffSearch> compare(Platform platform) && {
    const std::span homes = engine_->homes(platform);
    for (std::size_t i = 0; i < homes.size(); ++i) {
      const Workplace& home = homes[i];
      const bool is_all_changed = !are_alike(engine_->partition().hosts().front(), home, true);
      const std::string folder = i < engine_->unnamed_homes(platform) ? "" : home.places.home();
      for (const std::string& landmark : engine_->partition().landmarks(folder, home.places))
        around(home, landmark, is_all_changed);
      if (!folder.empty()) continue;
      at_relative_entries(home);
      for (const Workplace& place : engine_->places_around(home, home.places.workspace())) {
        const std::string footing = engine_->partition().class_of(place.places.cwd(), place.places).shape;
        for (const OperationClass& group : engine_->partition().hosts())
          at(place, group, to_name(group), footing);
      }
    }
    return std::move(found_);
  }

 private:
  static std::string to_name(const OperationClass& group) {
    const Operation& one = group.representative;
    return one.target.empty() ? std::string(word(one.action)) : one.target;
  }

  /// Whether the sides have the same design, and the same of all that bears on the class.
  [[nodiscard]] bool are_alike(const OperationClass& group, const Workplace& place,
                               bool on_any_switch) const {
    std::array<Files, 2> files;
    for (std::size_t side = 0; side < files.size(); ++side) {
      files[side] = engine_->narrowed(side, {&group, 1}, place.places);
      for (const Switch key : every<Switch>) {
        const bool bears = key == Switch::workspace || key == Switch::local ||
                           std::ranges::count(group.switches, key) > 0 ||
                           (on_any_switch && key == Switch::dev_tools);
        for (Settings* settings : {&files[side].user, &files[side].managed})
          settings->set(key, bears ? settings->get(key) : std::nullopt);
      }
    }
    const std::array headers = headers_at(*sides_, place.header);
    return files[0] == files[1] && headers[0] == headers[1];
  }

  /// A denial that no grant reaches today matters as soon as one does.
  static std::vector<std::string> parents_of_changed_denials(const OperationClass& group,
                                                             const Places& places) {
    std::vector<std::string> parents;
    for (const model::Entry* entry : group.entries) {
      if (entry->list == List::denied && is_changed(entry))
        parents.push_back(places.spelling(std::string(parent_of(places.full_path(entry->text)))));
    }
    return parents;
  }

  [[nodiscard]] std::vector<Workplace> places_for(const Workplace& home, const std::string& landmark,
                                                  const OperationClass& group) const {
    std::vector<Workplace> places = engine_->places_around(home, child_of(landmark, "inside"));
    std::set<std::string> folders{std::string(parent_of(landmark))};
    for (const model::Entry* entry : group.entries) {
      if (holds_paths(entry->list)) folders.emplace(parent_of(home.places.full_path(entry->text)));
    }
    for (const std::string& folder : engine_->may_move() ? folders : std::set<std::string>()) {
      if (auto place = engine_->place_at(home, folder, folder)) places.push_back(std::move(*place));
    }
    if (engine_->may_move() || home.header.workspace || home.header.cwd) return places;
    for (const std::string& parent : parents_of_changed_denials(group, home.places))
      places.emplace_back(overridden(home.header, {.workspace = parent}));
    return places;
  }

  void around(const Workplace& home, const std::string& landmark, bool is_all_changed) {
    const model::Partition& partition = engine_->partition();
    const OperationClass group = partition.class_of(landmark, home.places);
    if (!is_all_changed && std::ranges::none_of(group.entries, is_changed)) return;
    const bool moves_entries = partition.paths(home.places.platform()).relative_climb().has_value();
    for (const Workplace& place : places_for(home, landmark, group)) {
      at_landmark(place, landmark);
      if (moves_entries && !is_all_changed) at_all_in(place, landmark);
    }
  }

  /// Relative entries start at the working directory, which need not be the workspace.
  void at_relative_entries(const Workplace& home) {
    if (!engine_->partition().paths(home.places.platform()).relative_climb() || home.header.cwd) return;
    const Workplace below(overridden(home.header, {.cwd = "src"}));
    at_all_in(below, {});
    for (const auto [owner, list] : ranges::views::cartesian_product(every<Side>, path_lists)) {
      std::vector<std::string> changed;
      const std::vector<Files>& sides = engine_->scope().sides;
      std::ranges::set_symmetric_difference(sides[0].of(owner).entries(list),
                                            sides[1].of(owner).entries(list), std::back_inserter(changed));
      for (const std::string& text : changed) {
        if (!home.places.anchored(text).start.starts_with('.')) continue;
        for (const Workplace& place : engine_->places_for_relative(home, text))
          at_all_in(place, place.places.full_path(text));
      }
    }
  }

  void at_all_in(const Workplace& place, const std::string& folder) {
    for (const std::string& landmark : engine_->partition().landmarks(folder, place.places))
      at_landmark(place, landmark);
  }

  void at_landmark(const Workplace& place, const std::string& landmark) {
    for (const std::string& path : engine_->partition().representatives(landmark, place.places))
      at(place, engine_->partition().class_of(path, place.places), place.places.spelling(landmark));
  }

  void at(const Workplace& place, const OperationClass& group, const std::string& name,
          const std::string& footing = {}) {
    const auto [known, is_new] = known_.try_emplace(footing + group.shape);
    if (is_new && !are_alike(group, place, false)) {
      for (const std::string& profile : engine_->scope().profiles)
        try_users(known->second, headers_at(*sides_, under_profile(place.header, profile)), group);
    }
    for (const Way& way : known->second) {
      if (named_.emplace(way, name).second) found_.at(way).likewise.push_back(name);
    }
  }

  [[nodiscard]] std::vector<User> users_for(const OperationClass& group, const Places& places) const {
    std::vector<User> users = engine_->users_for(group, places, {.most_entries = 2, .may_deny = true});
    if (engine_->scope().any_user) return users;
    for (const std::string& parent : parents_of_changed_denials(group, places))
      users.push_back({steps::add(Side::project, List::readwrite, parent)});
    return users;
  }

  void try_users(std::set<Way>& ways, const std::array<Header, 2>& headers, const OperationClass& group) {
    const std::array sites{model::Site(headers[0]), model::Site(headers[1])};
    const Places& places = sites[0].places;
    std::vector<Operation> probes = probes_of(group);
    // Only on macOS is `stat` more than a read.
    std::erase_if(probes, [&](const Operation& one) {
      return one.action == Action::stat && places.platform() != Platform::macos;
    });
    std::vector<model::Request> requests;
    requests.reserve(probes.size());
    for (const Operation& probe : probes) requests.emplace_back(probe, sites[0]);
    std::array files{engine_->narrowed(0, {&group, 1}, places), engine_->narrowed(1, {&group, 1}, places)};
    const std::vector<User> users = users_for(group, places);
    // The source takes nothing away but host lists.
    const std::span sources(engine_->scope().sources);
    for (const auto [source, user] : ranges::views::cartesian_product(
             touches_files(probes.front().action) ? sources.first(1) : sources, users)) {
      files[0].source = files[1].source = source;
      const std::array policies{policy_of(files[0], user, sites[0]), policy_of(files[1], user, sites[1])};
      // Whoever hides their own working directory starts a sandbox or not by the accident of any rule in it.
      const bool is_stuck = !policies[0].obstacle.empty() || !policies[1].obstacle.empty();
      if (is_stuck && std::ranges::count(user, steps::set(Side::project, Switch::workspace, false)) > 0)
        continue;
      for (std::size_t i = 0; i < probes.size(); ++i) {
        const model::Verdict left = verdict(policies[0], requests[i], sites[0]);
        const model::Verdict right = verdict(policies[1], requests[i], sites[1]);
        const Way way{{{left.outcome, left.rule}, {right.outcome, right.rule}}};
        if (left.outcome == right.outcome || !ways.insert(way).second || found_.contains(way)) continue;
        DiffSearch& search = found_[way] = search_on(*engine_, headers, group, source, user);
        search.plan.alphabet.push_back(steps::operate({}, probes[i]));
      }
    }
  }

  const Engine* engine_;
  const Sides* sides_;
  boost::unordered_flat_map<std::string, std::set<Way>> known_;  ///< by shape
  std::map<Way, DiffSearch> found_;
  std::set<std::pair<Way, std::string>> named_;
};

}  // namespace

DiffSearches settings_searches(const Sides& sides, unsigned jobs) {
  Header named = overridden(sides[0].overrides.header, sides[1].overrides.header);
  std::erase_if(named.options, [&](const auto& one) {
    return std::ranges::any_of(
        sides, [&](const DiffSide& side) { return !side.overrides.header.options.contains(one.first); });
  });
  const Engine engine(Scope(named, std::array{sides[0].overrides.preload, sides[1].overrides.preload}));
  const Scope& scope = engine.scope();
  DiffSearches searches{.scope = fmt::format("the life of a session, and every path and host, for {}; {}",
                                             scope.users_phrase(), scope.designs_phrase())};
  for (const std::string& profile : scope.profiles) {
    add_lifecycle(
        searches.all, engine,
        headers_at(sides, under_profile(engine.homes(scope.platforms.front()).front().header, profile)));
  }
  std::vector<std::map<Way, DiffSearch>> found(scope.platforms.size());
  for_each_index(found.size(), jobs, [&](std::size_t i) {
    found[i] = PolicyComparer(engine, sides).compare(scope.platforms[i]);
  });
  for (std::map<Way, DiffSearch>& on_platform : found) {
    for (auto& [way, search] : on_platform) {
      search.likewise.erase(search.likewise.begin());  // its own
      searches.all.push_back(std::move(search));
    }
  }
  return searches;
}

}  // namespace sandcheck::sim
