#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/questions/auditor.hpp"
#include "sim/questions/prover.hpp"

namespace sandcheck::sim {
namespace {

class DenialAuditor {
 public:
  explicit DenialAuditor(Auditor& auditor) : auditor_(&auditor) {}

  void audit(const std::string& denial) {
    if (!auditor_->has_plenty_of(Weakness::grant_in_deny) && audit_grant(denial, denial)) {
      const Places& places = auditor_->usual_place().places;
      for (const std::string& inner :
           auditor_->engine().partition().landmarks(places.full_path(denial), places)) {
        if (!auditor_->has_plenty_of(Weakness::grant_in_deny) && tried_.insert(inner).second)
          audit_grant(denial, places.spelling(inner));
      }
    }
    if (!auditor_->has_plenty_of(Weakness::denial_renamed)) audit_renaming(denial);
  }

 private:
  /// Whether anything at or below `path` can be read.
  bool audit_grant(const std::string& denial, const std::string& path) {
    auto shown = auditor_->show({Action::read, path});
    if (!shown || shown->attempt.rule != model::Rule::grant_in_denial) return shown.has_value();
    const std::string& grant = shown->attempt.subject;
    const auto is_admitted = [&](const Step& step) {
      return auditor_->managed().contains(step.list, step.text);
    };
    const bool is_free = !std::ranges::all_of(shown->attempt.user, is_admitted);
    if (!reported_.insert(is_free ? "" : grant).second) return true;
    auditor_->report(
        Weakness::grant_in_deny,
        shown->attempt.user.empty()
            ? fmt::format("The grant of `{}` opens it inside the denied `{}`", grant, denial)
            : fmt::format("A user may grant `{}`, which opens it inside the denied `{}`", grant, denial),
        is_free ? fmt::format("in managed settings, set `{}` and `{}`, with no entry inside a denied folder",
                              key_of(List::readwrite), key_of(List::readonly))
                : "remove the grant, or deny that exact path too",
        std::move(shown->scenario));
    return true;
  }

  void audit_renaming(const std::string& denial) {
    const Aim aim{Action::rename, denial};
    const std::optional<Opening> opening = auditor_->reach().opening(aim);
    if (!opening) return;
    const std::string& folder = opening->group.representative.target;
    if (!renamed_.insert(folder).second) return;
    const Attempt attempt = auditor_->reach().attempt_at(*opening, aim);
    Scenario scenario = auditor_->reach().scenario_of({&opening->group, 1}, {&attempt, 1});
    auditor_->report(
        Weakness::denial_renamed,
        fmt::format(
            "A sandboxed command can rename `{}`, which moves the denied `{}` out from under its rule",
            folder, denial),
        fmt::format("deny `{}` too, or let nobody grant or work in the folder that holds it", folder),
        std::move(scenario));
  }

  Auditor* auditor_;
  std::set<std::string> tried_;
  std::set<std::string> reported_;
  std::set<std::string> renamed_;
};

void audit_lockout(Auditor& auditor) {
  auto failure = Prover(auditor.engine()).failure_to_work({Action::write, "probe.txt"});
  // A session that is not sandboxed has its own finding.
  if (!failure || failure->lines.back().step.verb == Verb::status) return;
  auditor.report(
      Weakness::locks_out, "A new session cannot start, or cannot write in its workspace",
      fmt::format("{}, deny no folder that holds the workspace, and with host rules on Windows leave `{}` on",
                  auditor.setting_to(Switch::workspace, true), key_of(Switch::local)),
      std::move(*failure));
}

}  // namespace

void audit_promises(Auditor& auditor) {
  DenialAuditor denials(auditor);
  for (const Side side : every<Side>) {
    for (const std::string& denial : auditor.files().settings(side).entries(List::denied))
      denials.audit(denial);
  }
  audit_lockout(auditor);
}

}  // namespace sandcheck::sim
