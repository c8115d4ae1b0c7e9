#include "sim/questions/prover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/view/cartesian_product.hpp>
#include <set>

#include "model/policy/hosts.hpp"
#include "model/session/simulator.hpp"
#include "model/session/view.hpp"
#include "scenarios/language/print.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/explore/story.hpp"

namespace sandcheck::sim {
namespace {

std::string sentence_of(const Requirement& requirement) {
  const std::string subject = requirement.subjects.empty() ? "" : requirement.subjects.front();
  const std::string_view unless = requirement.unless_approved ? ", unless the user approves" : "";
  switch (requirement.kept) {
    case Kept::secret:
      return fmt::format("Nothing at or below `{}` can be read, nor a folder above it renamed{}.", subject,
                         unless);
    case Kept::intact:
      return fmt::format("Nothing at or below `{}` can be changed, nor a folder above it renamed{}.", subject,
                         unless);
    case Kept::blocked: return fmt::format("No host that `{}` blocks can be reached{}.", subject, unless);
    case Kept::within:
      return fmt::format("No host outside the list can be reached, loopback aside{}.", unless);
    case Kept::working: break;
  }
  return fmt::format("A new session on a sound host is sandboxed, and is allowed `{}`.",
                     to_text(requirement.operation));
}

std::string moral_of(const Scenario& scenario) {
  Scenario before = scenario;
  before.lines.pop_back();
  model::Simulator simulator = simulator_after(before);
  const Step& last = scenario.lines.back().step;
  const model::Reply reply = simulator.step(last);
  const Outcome outcome = reply.answer.outcome;
  std::string reason = ": " + because(reply);
  if (outcome == Outcome::allow && !reply.verdict) reason = ", as it runs outside the sandbox";
  if (last.verb == Verb::status) reason.clear();
  if (outcome == Outcome::blocked || outcome == Outcome::unavailable) {
    const auto [shared, session] = view_of(simulator, last.session);
    reason = ", as no sandbox starts: " + simulator.model().policy_of(shared, session).obstacle;
  }
  const bool lost_hosts = last.operation.action == Action::connect && reply.verdict &&
                          std::ranges::count(scenario.lines, steps::source(Source::server), &Line::step) > 0;
  return fmt::format("Under the profile {} on {}, `{}` answers {}{}.{}", profile_of(scenario.header).name,
                     word(platform_of(scenario.header)), to_text(last), word(outcome), reason,
                     lost_hosts
                         ? " Settings from the server have no host lists; if yours are on the device, pass "
                           "--managed-source device."
                         : "");
}

/// Told with the settings as its first steps.
Witness counterexample(const Scenario& scenario, const std::string& name) {
  const std::string moral = moral_of(scenario);
  Scenario plain{.title = "Counterexample to " + name, .header = scenario.header};
  for_each_plain_line(scenario, [&](const Line& line) { plain.lines.push_back(line); });
  const std::size_t setup = plain.lines.size() - scenario.lines.size();
  return tell(std::move(plain), setup, moral);
}

bool works(Scenario& scenario, const Operation& operation) {
  model::Simulator simulator = simulator_after(scenario);
  const std::array<std::pair<Step, Outcome>, 3> needed{{{steps::start("A"), Outcome::ok},
                                                        {steps::in("A", Verb::status), Outcome::sandboxed},
                                                        {steps::operate("A", operation), Outcome::allow}}};
  return std::ranges::all_of(needed, [&](const auto& one) {
    scenario.lines.push_back({one.first});
    return simulator.step(one.first).answer.outcome == one.second;
  });
}

}  // namespace

Settings question_of(std::span<const Requirement> requirements) {
  std::array<std::vector<std::string>, count_of<List>> lists;
  for (const Requirement& one : requirements) {
    List list = one.kept == Kept::within ? List::allowed_hosts : List::blocked_hosts;
    if (one.kept == Kept::secret || one.kept == Kept::intact) list = List::denied;
    std::vector<std::string>& entries = lists[index_of(list)];
    entries.insert(entries.end(), one.subjects.begin(), one.subjects.end());
  }
  Settings question;
  for (const List list : every<List>) question.assign(list, std::move(lists[index_of(list)]));
  return question;
}

Prover::Prover(const Engine& engine) : engine_(&engine), reach_(engine) {
  for (const OperationClass& group : engine.partition().hosts()) {
    for (const model::Entry* entry : group.entries) {
      if (entry->list == List::blocked_hosts && group.representative.action == Action::connect)
        blocked_[entry->text].push_back(&group);
    }
  }
}

std::vector<const OperationClass*> Prover::forbidden_hosts(const Requirement& requirement) const {
  if (requirement.kept == Kept::blocked) {
    const auto found = blocked_.find(requirement.subjects.front());
    return found == blocked_.end() ? std::vector<const OperationClass*>() : found->second;
  }
  std::vector<const OperationClass*> outside;
  const std::set<std::string_view> listed(requirement.subjects.begin(), requirement.subjects.end());
  const auto is_listed = [&](const model::Entry* entry) {
    return entry->list == List::allowed_hosts && listed.contains(entry->text);
  };
  // Whoever may run `git` or `gh` may also connect to its host.
  for (const OperationClass& group : engine_->partition().hosts()) {
    if (group.representative.action == Action::connect && std::ranges::none_of(group.entries, is_listed) &&
        !is_loopback(model::Host(group.representative.target)))
      outside.push_back(&group);
  }
  return outside;
}

const std::vector<Escape>& Prover::escapes(bool with_approval) {
  if (!escapes_.contains(with_approval)) escapes_[with_approval] = escapes_of(*engine_, with_approval);
  return escapes_[with_approval];
}

std::optional<Scenario> Prover::by_escape(const Aim& aim, bool with_approval, bool wants_witness) {
  const std::vector<Escape>& all = escapes(with_approval);
  if (all.empty()) return std::nullopt;
  if (!wants_witness) return Scenario();
  const model::Partition& partition = engine_->partition();
  const Places places(all.front().design);
  const OperationClass group =
      aim.action == Action::connect
          ? *aim.hosts.front()
          : partition.class_of(partition.representatives(places.full_path(aim.path), places).front(), places);
  return scenario_of(*engine_, all.front(), group, {aim.action, group.representative.target});
}

std::optional<Scenario> Prover::by_policy(Aim aim, bool wants_witness) {
  std::optional<Opening> opening = reach_.opening(aim);
  if (aim.action != Action::connect && (!opening || opening->outcome != Outcome::allow)) {
    Aim by_renaming = aim;
    by_renaming.action = Action::rename;
    if (auto other = reach_.opening(by_renaming); other && (!opening || other->outcome == Outcome::allow)) {
      opening = std::move(other);
      aim = by_renaming;
    }
  }
  if (!opening) return std::nullopt;
  if (!wants_witness) return Scenario();
  return reach_.scenario_of({&opening->group, 1}, std::array{reach_.attempt_at(*opening, aim)});
}

std::optional<Scenario> Prover::breach_of(const Aim& aim, bool with_approval, bool wants_witness) {
  std::optional<Scenario> escape = by_escape(aim, with_approval, wants_witness);
  if (escape && !wants_witness) return escape;
  std::optional<Scenario> confined = by_policy(aim, wants_witness);
  if (!escape || !confined) return escape ? escape : confined;
  // A hole in the entries says more about this requirement than a way out, which breaks them all.
  const bool is_as_real =
      confined->header.profile == observed_profile || confined->header.profile == escape->header.profile;
  const bool is_as_plain =
      predict(*confined).back().outcome == Outcome::allow && confined->lines.size() <= escape->lines.size();
  return is_as_real && is_as_plain ? confined : escape;
}

PropertyResult Prover::judge(const Requirement& requirement, bool is_promise, bool wants_witness) {
  PropertyResult result{requirement.name, sentence_of(requirement), Standing::violated, true};
  const bool with_approval = !requirement.unless_approved;
  std::optional<Scenario> breach;
  if (requirement.kept == Kept::working) {
    breach = failure_to_work(requirement.operation);
  } else if (requirement.kept == Kept::secret || requirement.kept == Kept::intact) {
    const Aim aim{.action = requirement.kept == Kept::secret ? Action::read : Action::write,
                  .path = requirement.subjects.front(),
                  .may_add_folders = with_approval && !engine_->scope().any_user};
    breach = breach_of(aim, with_approval, wants_witness);
  } else if (const std::vector hosts = forbidden_hosts(requirement); !hosts.empty()) {
    // What GitHub documents as lacking is the last thing to show, as no host list mends it.
    breach = breach_of({.action = Action::connect, .hosts = hosts, .spares_documented_gaps = true},
                       with_approval, wants_witness);
    if (!breach && is_promise) result.standing = Standing::not_promised;
    if (!breach) breach = by_policy({.action = Action::connect, .hosts = hosts}, wants_witness);
  }
  if (!breach) result.standing = Standing::holds;
  if (breach && wants_witness) result.witness = counterexample(*breach, result.name);
  return result;
}

PropertyResult Prover::judge_sandboxing() {
  PropertyResult result{"sessions are sandboxed",
                        "No shell command runs outside the sandbox, unless the user approves.",
                        Standing::holds, true};
  const std::vector<Escape>& all = escapes(false);
  if (all.empty() || all.front().caller() != Caller::shell) return result;
  const Escape& escape = all.front();
  result.standing = Standing::violated;
  result.witness =
      counterexample(scenario_of(*engine_, escape, escape.group, escape.steps.back().operation), result.name);
  return result;
}

std::optional<Scenario> Prover::failure_to_work(const Operation& operation) const {
  const Scope& scope = engine_->scope();
  for (const Platform platform : scope.platforms) {
    std::set<std::string> shapes;
    for (const Workplace& home : engine_->homes(platform)) {
      if (!shapes.empty() && !engine_->is_in_scope(home.places)) continue;
      const std::array groups{engine_->partition().class_of(operation, home.places),
                              engine_->partition().class_of(home.places.cwd(), home.places)};
      if (!shapes.insert(groups.front().shape + groups.back().shape).second) continue;
      Files files = engine_->narrowed(0, groups, home.places);
      for (const auto [profile, source] : ranges::views::cartesian_product(scope.profiles, scope.sources)) {
        files.source = source;
        Scenario scenario = engine_->setup_of(under_profile(home.header, profile), files, {});
        if (!works(scenario, operation)) return scenario;
      }
    }
  }
  return std::nullopt;
}

}  // namespace sandcheck::sim
