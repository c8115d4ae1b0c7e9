#include "sim/questions/claim_scope.hpp"

#include <algorithm>
#include <range/v3/view/cartesian_product.hpp>
#include <set>

#include "sim/check/claims.hpp"
#include "sim/explore/bound_universe.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/questions/engine.hpp"

namespace sandcheck::sim {
namespace {

constexpr std::size_t most_users = 20'000;

void add_named_switches(std::set<Switch>& switches, const Condition& condition) {
  if (condition.kind == Condition::Kind::switch_is && condition.side == Side::project)
    switches.insert(condition.key);
  for (const Condition& operand : condition.operands) add_named_switches(switches, operand);
}

/// A user may add what the universe adds to a managed list.
Settings entries_added_in(const Universe& universe) {
  Settings question;
  for (const Step& step : universe.varied) {
    if (step.verb == Verb::add) question.add(step.list, step.text);
  }
  for (const Line& line : universe.setup.lines) {
    if (line.step.verb == Verb::add) question.add(line.step.list, line.step.text);
  }
  return question;
}

class ScopeMaker {
 public:
  explicit ScopeMaker(const Universe& universe)
      : base_(with_named_probes(universe)),
        engine_(Scope(base_.setup.header, {&base_.setup.preload, 1}), entries_added_in(base_)),
        variations_(BoundUniverse(base_).alphabet()) {
    for (Step& step : variations_) {
      if (step.verb == Verb::add_dir) step = steps::add(Side::project, List::readwrite, step.text);
    }
    const auto is_managed = [](const Step& step) { return step.side == Side::managed; };
    edits_managed_ = std::ranges::any_of(variations_, is_managed) ||
                     std::ranges::any_of(base_.setup.lines, is_managed, &Line::step);
    std::set named{Switch::sandbox, Switch::bypass};
    for (const Claim& claim : base_.claims) add_named_switches(named, claim.condition);
    for (const Operation& probe : base_.probes) {
      if (const auto key = facts_of(probe.caller).confined_by) named.insert(*key);
    }
    session_switches_.assign(named.begin(), named.end());
  }

  std::vector<Universe> make() && {
    const Scope& scope = engine_.scope();
    for (const auto [profile, platform] : ranges::views::cartesian_product(scope.profiles, scope.platforms)) {
      seen_.clear();
      add(under_profile(engine_.homes(platform).front().header, profile), {}, true);
      for (const Claim& claim : base_.claims) {
        if (!scope.any_user || claim.quantifier == Quantifier::sometimes) continue;
        for (const Workplace& home : engine_.homes(platform)) add_users(home, profile, operations_in(claim));
      }
    }
    return std::move(made_);
  }

 private:
  [[nodiscard]] std::vector<Workplace> places_for(const Workplace& home,
                                                  const std::vector<Operation>& operations) const {
    std::vector<Workplace> places = engine_.places_around(home, home.places.workspace());
    for (const Operation& operation : operations) {
      if (!touches_files(operation.action)) continue;
      const bool is_relative = home.places.anchored(operation.target).start.starts_with('.');
      std::ranges::move(is_relative ? engine_.places_for_relative(home, operation.target)
                                    : engine_.places_around(home, home.places.full_path(operation.target)),
                        std::back_inserter(places));
    }
    std::set<std::pair<std::string, std::string>> seen;
    std::erase_if(places, [&](const Workplace& one) {
      return !seen.emplace(one.places.workspace(), one.places.cwd()).second;
    });
    return places;
  }

  /// Each choice for each operation. Empty if there are too many.
  [[nodiscard]] std::vector<User> users_for(const Places& places,
                                            const std::vector<Operation>& operations) const {
    std::vector<User> users{{}};
    std::set<Switch> switches;
    std::set<std::string> targets;
    for (const Operation& operation : operations) {
      const OperationClass group = engine_.partition().class_of(operation, places);
      switches.insert(group.switches.begin(), group.switches.end());
      if (!targets.insert(group.representative.target + group.shape).second) continue;
      const std::vector<User> choices =
          engine_.entries_for(group, places, {.may_deny = true, .lists_may_change = edits_managed_});
      if (users.size() * choices.size() > most_users >> switches.size()) return {};
      std::vector<User> both;
      for (const auto [choice, user] : ranges::views::cartesian_product(choices, users))
        std::ranges::copy(choice, std::back_inserter(both.emplace_back(user)));
      users = std::move(both);
    }
    return with_switches(std::move(users), std::vector(switches.begin(), switches.end()));
  }

  /// All that a session could notice of the user's policy, in each state of the universe's settings.
  [[nodiscard]] std::optional<std::string> behaviour_of(const User& user, const model::Site& site) const {
    Files files = engine_.scope().sides.front();
    for (const Step& step : user) files.apply(step);
    for (const Line& line : base_.setup.lines) files.apply(line.step);
    const auto all = files_after(files, variations_);
    if (!all) return std::nullopt;
    std::string behaviour;
    for (const Files& one : *all) {
      const model::Policy policy = policy_of(one, {}, site);
      behaviour += {policy.obstacle.empty() ? 's' : 'o', policy.denials.empty() ? '-' : 'd'};
      for (const Switch key : session_switches_) behaviour += on_off(one.user.is_on(key));
      for (const Operation& probe : base_.probes) {
        const model::Request request(probe, site);
        const model::Verdict ruling = verdict(policy, request, site);
        behaviour += word(ruling.outcome);
        if (ruling.outcome == Outcome::deny && is_recognised(ruling, policy, request, site))
          behaviour += ruling.rule == model::Rule::no_grant ? '+' : '?';
      }
    }
    return behaviour;
  }

  void add_users(const Workplace& home, const std::string& profile,
                 const std::vector<Operation>& operations) {
    for (const Workplace& place : places_for(home, operations)) {
      const Header design = under_profile(place.header, profile);
      const model::Site site = simulator_after({.header = design, .lines = fixtures()}).model().site();
      const std::vector<User> users = users_for(place.places, operations);
      if (users.empty()) give_up();
      for (const User& user : users) {
        const auto behaviour = behaviour_of(user, site);
        if (!behaviour) {
          give_up();
          return;
        }
        if (!seen_.insert(*behaviour).second) continue;
        for (const User& whole : with_switches({user}, session_switches_)) add(design, whole, false);
      }
    }
  }

  [[nodiscard]] std::vector<Line> fixtures() const {
    std::vector<Line> lines = base_.setup.lines;
    std::erase_if(lines, [](const Line& line) { return facts_of(line.step.verb).part != Part::fixtures; });
    return lines;
  }

  void give_up() {
    made_.front().left_out =
        "too many users' settings bear on its claims; name fewer operations in a claim, cut `vary` lines, or "
        "pass --settings";
  }

  void add(const Header& design, const User& user, bool with_examples) {
    Universe universe = base_;
    universe.setup.header = design;
    universe.setup.lines.clear();
    universe.setup.append(user);
    // What the set-up states is true of its own design and user alone.
    for (const Line& line : base_.setup.lines) universe.setup.lines.push_back({line.step});
    universe.setup = with_outcomes(std::move(universe.setup));
    if (!with_examples) {
      std::erase_if(universe.claims,
                    [](const Claim& claim) { return claim.quantifier == Quantifier::sometimes; });
    }
    made_.push_back(std::move(universe));
  }

  Universe base_;
  Engine engine_;
  std::vector<Step> variations_;
  bool edits_managed_ = false;
  std::vector<Switch> session_switches_;
  std::set<std::string> seen_;
  std::vector<Universe> made_;
};

}  // namespace

std::vector<Universe> universes_in_scope(const Universe& universe) { return ScopeMaker(universe).make(); }

}  // namespace sandcheck::sim
