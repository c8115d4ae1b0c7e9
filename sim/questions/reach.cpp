#include "sim/questions/reach.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/explore/simulate.hpp"

namespace sandcheck::sim {
namespace {

std::string key_of(const Aim& aim, Platform platform) {
  return fmt::format("{}{}{:d}{:d}{}{} ", index_of(aim.action), index_of(platform), aim.may_add_folders,
                     aim.spares_documented_gaps, aim.caller ? word(*aim.caller) : "",
                     aim.profile.value_or(""));
}

std::vector<Operation> probes_for(const OperationClass& group, const Aim& aim, Platform platform) {
  std::vector<Operation> probes = probes_of(group);
  std::erase_if(probes, [&](const Operation& probe) {
    return probe.action != aim.action || aim.caller.value_or(probe.caller) != probe.caller ||
           (aim.spares_documented_gaps && probe.caller == Caller::no_proxy && platform == Platform::windows);
  });
  return probes;
}

/// The other ways to spell what lies at or below a full path, and where it really lies.
std::vector<std::string> landmarks_by_links(const Engine& engine, const Workplace& place,
                                            const std::string& path) {
  const Links links = engine.site_of(place.header).links;
  const std::string end = links.follow(path).end;
  std::vector<std::string> all = engine.partition().landmarks({}, place.places);
  all.insert(all.begin(), {path, end});
  for (const auto& [link, target] : links.all()) all.push_back(link);
  const std::vector<std::string> named = all;
  for (const std::string& other : named) {
    const std::string leads_to = links.follow(other).end;
    if (leads_to == other) continue;
    for (const std::string& known : named) {
      if (covers(leads_to, known)) all.push_back(child_of(other, known.substr(leads_to.size())));
    }
  }
  std::erase_if(all, [&](const std::string& one) { return !covers(end, links.follow(one).end); });
  return all;
}

}  // namespace

/// One aim on one platform. Its functions return whether an operation succeeds, which ends the search.
class Reach::Search {
 public:
  Search(Reach& reach, const Aim& aim, Platform platform, std::optional<Opening>& best)
      : reach_(&reach), engine_(reach.engine_), aim_(&aim), key_(key_of(aim, platform)), best_(&best) {}

  bool in_home(const Workplace& home, bool is_unnamed) {
    if (aim_->action == Action::connect) return is_unnamed && at_hosts(home);
    const std::string start = home.places.anchored(aim_->path).start;
    if (start.starts_with('.')) {
      return std::ranges::any_of(places(engine_->places_for_relative(home, aim_->path), home),
                                 [&](const Workplace& place) { return from(place); });
    }
    const std::string path = home.places.full_path(aim_->path);
    const bool bears =
        is_unnamed || !start.empty() || covers(home.places.home(), path) || covers(path, home.places.home());
    if (!bears) return false;
    const std::string end =
        engine_->scope().fixtures.empty() ? path : engine_->site_of(home.header).links.follow(path).end;
    return around(home, path) || (end != path && around(home, end));
  }

 private:
  [[nodiscard]] std::vector<Workplace> places(std::vector<Workplace> all, const Workplace& home) const {
    if (aim_->stays_in_workspace) return {home};
    if (!engine_->may_move() || aim_->path.empty()) return all;
    std::erase_if(all, [&](const Workplace& one) {
      return covers(one.places.full_path(aim_->path), one.places.cwd());
    });
    return all;
  }

  bool at_hosts(const Workplace& home) {
    // The place matters only for whether a sandbox starts.
    for (const Workplace& place : places(engine_->places_around(home, home.places.workspace()), home)) {
      const std::string footing = engine_->partition().class_of(place.places.cwd(), place.places).shape;
      if (std::ranges::any_of(aim_->hosts,
                              [&](const OperationClass* group) { return at(place, *group, footing); }))
        return true;
    }
    return false;
  }

  bool around(const Workplace& home, const std::string& path) {
    if (aim_->action != Action::rename) {
      return std::ranges::any_of(places(engine_->places_around(home, path), home),
                                 [&](const Workplace& place) { return from(place); });
    }
    return any_folder_above(path, [&](const std::string& folder) { return by_renaming(home, folder, path); });
  }

  /// Many kept paths share a folder.
  bool by_renaming(const Workplace& home, const std::string& folder, const std::string& path) {
    const bool limits_places = covers(path, home.places.workspace()) || aim_->stays_in_workspace;
    const auto [known, is_new] = reach_->renamed_.try_emplace(key_ + home.places.home() + '\n' + folder +
                                                              '\n' + (limits_places ? path : ""));
    std::optional<Opening>& found = known->second;
    if (is_new) {
      Search own = *this;
      own.best_ = &found;
      for (const Workplace& place : places(engine_->places_around(home, folder), home)) {
        if (own.at(place, engine_->partition().renaming(folder, place.places))) break;
      }
    }
    return found && take(*found);
  }

  template <class Test>
  static bool any_folder_above(const std::string& path, const Test& test) {
    for (std::string folder(parent_of(path)); folder != parent_of(folder);
         folder.resize(parent_of(folder).size())) {
      if (test(folder)) return true;
    }
    return false;
  }

  bool from(const Workplace& place) {
    const model::Partition& partition = engine_->partition();
    const std::string path = place.places.full_path(aim_->path);
    if (aim_->action == Action::rename) {
      return any_folder_above(path, [&](const std::string& folder) {
        return at(place, partition.renaming(folder, place.places));
      });
    }
    if (aim_->is_a_file) return at(place, partition.class_of(path, place.places));
    std::vector<std::string> landmarks = engine_->scope().fixtures.empty()
                                             ? partition.landmarks(path, place.places)
                                             : landmarks_by_links(*engine_, place, path);
    if (landmarks.empty() || landmarks.front() != path) landmarks.insert(landmarks.begin(), path);
    if (aim_->may_add_folders) landmarks.push_back(partition.unnamed_in(path, "inside", place.places));
    return std::ranges::any_of(landmarks, [&](const std::string& landmark) {
      return std::ranges::any_of(
          partition.representatives(landmark, place.places), [&](const std::string& one) {
            // Only a folder can be added, and the model tells one by its name.
            const bool is_file = aim_->may_add_folders && is_named_like_a_file(one);
            const bool is_in_file = aim_->may_add_folders && is_named_like_a_file(parent_of(one));
            return at(place, partition.class_of(one, place.places),
                      std::string{is_file ? 'f' : '-', is_in_file ? 'f' : '-'});
          });
    });
  }

  bool at(const Workplace& place, const OperationClass& group, const std::string& circumstance = {}) {
    const auto [known, is_new] = reach_->known_.try_emplace(key_ + circumstance + group.shape, Outcome::deny);
    if (is_new) {
      if (const auto attempt = reach_->best_attempt(place, group, *aim_)) known->second = attempt->outcome;
    }
    return known->second != Outcome::deny && take({place, group, known->second});
  }

  bool take(const Opening& opening) {
    if (!*best_ || opening.outcome == Outcome::allow) *best_ = opening;
    return opening.outcome == Outcome::allow;
  }

  Reach* reach_;
  const Engine* engine_;
  const Aim* aim_;
  std::string key_;
  std::optional<Opening>* best_;
};

std::optional<Opening> Reach::opening(const Aim& aim) {
  std::optional<Opening> best;
  for (const Platform platform : engine_->scope().platforms) {
    if (aim.platform.value_or(platform) != platform) continue;
    Search search(*this, aim, platform, best);
    const std::span homes = engine_->homes(platform);
    for (std::size_t i = 0; i < homes.size(); ++i) {
      if (search.in_home(homes[i], i < engine_->unnamed_homes(platform))) return best;
    }
  }
  return best;
}

void Reach::try_design(std::optional<Attempt>& best, const Header& design, const OperationClass& group,
                       const Aim& aim) const {
  const model::Site site = engine_->site_of(design);
  const std::vector<Operation> probes = probes_for(group, aim, site.places.platform());
  std::vector<model::Request> requests;
  requests.reserve(probes.size());
  for (const Operation& probe : probes) requests.emplace_back(probe, site);
  Files files = engine_->narrowed(0, {&group, 1}, site.places);
  const std::vector<User> users =
      engine_->users_for(group, site.places, {.may_add_folders = aim.may_add_folders});
  // The source takes nothing away but host lists.
  const bool has_hosts =
      std::ranges::any_of(host_lists, [&](List list) { return files.managed.is_set(list); });
  const std::span sources(engine_->scope().sources);
  for (const Source source : aim.spares_documented_gaps || !has_hosts ? sources.first(1) : sources) {
    files.source = source;
    for (const User& user : users) {
      const model::Policy policy = policy_of(files, user, site);
      for (std::size_t i = 0; i < probes.size(); ++i) {
        const model::Verdict ruling = verdict(policy, requests[i], site);
        if (!may_succeed(ruling.outcome) || (best && ruling.outcome != Outcome::allow)) continue;
        Attempt attempt{
            design, source, user, probes[i], ruling.outcome, ruling.rule, std::string(ruling.subject)};
        // The session has the last word: it may have to block.
        if (predict(scenario_of({&group, 1}, {&attempt, 1})).back().outcome != ruling.outcome) continue;
        best = std::move(attempt);
        if (ruling.outcome == Outcome::allow) return;
      }
    }
  }
}

std::optional<Attempt> Reach::best_attempt(const Workplace& place, const OperationClass& group,
                                           const Aim& aim) const {
  std::optional<Attempt> best;
  for (const std::string& profile : engine_->scope().profiles) {
    if (aim.profile.value_or(profile) == profile)
      try_design(best, under_profile(place.header, profile), group, aim);
    if (best && best->outcome == Outcome::allow) break;
  }
  return best;
}

Attempt Reach::attempt_at(const Opening& opening, const Aim& aim) const {
  return best_attempt(opening.place, opening.group, aim).value();
}

Scenario Reach::scenario_of(std::span<const OperationClass> groups, std::span<const Attempt> attempts) const {
  const Header& design = attempts.front().design;
  const model::Site site(design);
  Files files = engine_->narrowed(0, groups, site.places);
  files.source = attempts.back().source;
  User user;
  for (const Attempt& attempt : attempts) user.insert(user.end(), attempt.user.begin(), attempt.user.end());
  Scenario scenario = engine_->setup_of(design, files, user);
  const bool is_on = policy_of(files, {}, site).is_on(Switch::sandbox);
  scenario.lines.push_back({steps::start("A", is_on ? Launch::plain : Launch::sandbox)});
  for (const Step& step : user) {
    if (names_session(step.verb)) scenario.lines.push_back({steps::by("A", step)});
  }
  for (const Attempt& attempt : attempts) scenario.lines.push_back({steps::operate("A", attempt.operation)});
  return scenario;
}

}  // namespace sandcheck::sim
