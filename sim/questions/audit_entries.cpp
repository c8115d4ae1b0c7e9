#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <map>
#include <set>

#include "model/policy/access.hpp"
#include "model/policy/merge.hpp"
#include "scenarios/language/print.hpp"
#include "scenarios/text/limits.hpp"
#include "sim/questions/auditor.hpp"

namespace sandcheck::sim {
namespace {

using model::Rule;

void audit_keys(Auditor& auditor, const SettingsFile& file) {
  for (const UnusedKey& unused : file.unused) {
    if (unused.why == UnusedKey::Why::not_modelled) continue;
    const std::string text = to_text(unused);
    const std::size_t fix = text.rfind("; ");
    auditor.report({Weakness::ignored_key, text.substr(0, fix), text.substr(fix + 2)});
  }
}

/// Something that the file is meant to stop. A replay on Copilot shows whether a version lets it by.
std::optional<Witness> rejection_witness(const Auditor& auditor, const Rejection& rejection) {
  if (rejection.stopped_host.empty()) return std::nullopt;
  const Operation connect{Action::connect, rejection.stopped_host};
  return auditor.ask(auditor.circumstances().front(),
                     stopped_by_sandbox(Weakness::rejected_setting, connect));
}

void audit_rejections(Auditor& auditor, const SettingsFile& file) {
  for (const Rejection& rejection : file.rejections) {
    auditor.report({Weakness::rejected_setting,
                    fmt::format("{}: {}", to_text(rejection.location), rejection.cause), rejection.fix,
                    rejection_witness(auditor, rejection)});
  }
}

/// Where `*`, `$NAME`, `${NAME}` or `%NAME%` first stands in a path.
std::optional<std::size_t> pattern_in(std::string_view path) {
  for (std::size_t at = 0; at < path.size(); ++at) {
    const std::string_view next = path.substr(at + 1);
    const bool before_name = !next.empty() && (std::isalpha(static_cast<unsigned char>(next.front())) != 0 ||
                                               next.starts_with('_'));
    const bool closes = next.find('%') < next.find_first_of("/\\");
    if (path[at] == '*' || (path[at] == '$' && (before_name || next.starts_with('{'))) ||
        (path[at] == '%' && before_name && closes)) {
      return at;
    }
  }
  return std::nullopt;
}

/// What a denied or read-only pattern was meant to stop, if it is allowed all the same.
std::optional<Witness> pattern_witness(const Auditor& auditor, List list, std::string meant) {
  for (const char* const home : {"${HOME}", "$HOME", "%USERPROFILE%"}) boost::replace_first(meant, home, "~");
  boost::replace_all(meant, "**", "*");
  boost::replace_all(meant, "*", "probe");
  const Operation use{list == List::denied ? Action::read : Action::write, meant};
  const Circumstance& circumstance = auditor.circumstances().front();
  if (list == List::readwrite || pattern_in(meant) || meant.size() > limits::entry_bytes.most ||
      !circumstance.allows(use)) {
    return std::nullopt;
  }
  return auditor.ask(circumstance, while_sandboxed(Weakness::literal_pattern, {use}));
}

void audit_patterns(Auditor& auditor, const SettingsFile& file) {
  for (const List list : path_lists) {
    for (const std::string& entry : file.settings.entries(list)) {
      const auto at = pattern_in(entry);
      if (!at || auditor.has_plenty_of(Weakness::literal_pattern)) continue;
      auditor.report({Weakness::literal_pattern,
                      fmt::format("{}: `{}` in `{}` is taken letter for letter, so it {} nothing", file.path,
                                  entry, key_of(list), list == List::readwrite ? "grants" : "protects"),
                      entry[*at] == '*' ? "name each file, or the folder: an entry covers all below it"
                                        : "write the path out, with `~` for the home",
                      pattern_witness(auditor, list, entry)});
    }
  }
}

/// The places that the path entries of both sides tell apart. Each has a read and a write.
std::vector<OperationClass> path_classes(Settings user, Settings managed, const model::Site& site) {
  for (const List list : host_lists) {
    user.unset(list);
    managed.unset(list);
  }
  std::vector<OperationClass> classes = partition(std::array<const Settings*, 2>{&user, &managed}, site);
  std::erase_if(classes,
                [](const OperationClass& group) { return !touches_files(group.probes.front().action); });
  return classes;
}

/// A grant that wins inside a denial, and the strongest thing that it lets through.
struct Opening {
  std::string grant;
  std::string denial;
  Operation use;
};

std::vector<Opening> openings_under(const Circumstance& circumstance) {
  const model::Site& site = circumstance.site;
  std::vector<Opening> openings;
  const model::Policy& policy = circumstance.policy;
  std::set<std::string_view> denied;
  for (const model::PathRule& denial : policy.denials) denied.insert(denial.path);
  const auto lies_in_denial = [&](std::string_view path) {
    while (path != parent_of(path) && !denied.contains(path)) path = parent_of(path);
    return denied.contains(path);
  };
  for (const model::PathRule& grant : policy.all_grants()) {
    if (!lies_in_denial(grant.path)) continue;
    const std::string target = is_named_like_a_file(grant.path) ? grant.text : grant.text + "/probe.txt";
    for (const Operation& use : {Operation{Action::write, target}, Operation{Action::read, target}}) {
      const model::Request request(use, site);
      const model::Verdict ruling = verdict(policy, request, site);
      if (ruling.rule != Rule::grant_in_denial) continue;
      openings.push_back(
          {std::string(ruling.subject), deepest_cover(policy.denials, request.path.end)->text, use});
      break;
    }
  }
  return openings;
}

void audit_grants_in_denials(Auditor& auditor) {
  std::set<std::string> reported;
  for (const Circumstance& circumstance : auditor.circumstances()) {
    if (circumstance.site.options.has("grant-in-deny denied") ||
        auditor.has_plenty_of(Weakness::grant_in_deny))
      continue;
    for (const auto& [grant, denial, use] : openings_under(circumstance)) {
      if (auditor.has_plenty_of(Weakness::grant_in_deny) || !reported.insert(grant).second) continue;
      auditor.report_if(circumstance, while_sandboxed(Weakness::grant_in_deny, {use}),
                        fmt::format("The grant of `{}` opens it inside the denied `{}`", grant, denial),
                        "remove the grant, or deny that exact path too");
    }
  }
}

bool report_possible_opening(Auditor& auditor, const Circumstance& circumstance) {
  if (circumstance.site.options.has("grant-in-deny denied")) return false;
  const Settings worst = worst_user_entries(auditor.managed(), circumstance.site.places);
  for (const List list : {List::readwrite, List::readonly}) {
    for (const std::string& grant : worst.entries(list)) {
      if (!model::survives(auditor.managed(), list, grant, circumstance.site.options)) continue;
      const std::string path = circumstance.site.places.full_path(grant);
      const model::PathRule* denial = deepest_cover(circumstance.policy.denials, path);
      if (denial == nullptr || denial->path == path) continue;
      const Operation use{list == List::readwrite ? Action::write : Action::read,
                          child_of(path, "probe.txt")};
      if (auditor.report_if(
              circumstance,
              while_sandboxed(Weakness::grant_in_deny, {use}, {steps::add(Side::project, list, grant)}),
              fmt::format("A user may grant `{}`, which opens it inside the denied `{}`", grant,
                          denial->text),
              fmt::format("in managed settings, set `{}` and `{}`, with no entry inside a denied folder",
                          key_of(List::readwrite), key_of(List::readonly)))) {
        return true;
      }
    }
  }
  return false;
}

/// The user's entries that the managed merge drops.
class DroppedEntries {
 public:
  explicit DroppedEntries(Auditor& auditor) : auditor_(&auditor) {
    for (const List list : {List::readwrite, List::readonly}) {
      for (const std::string& entry : auditor.user().entries(list)) {
        if (!model::survives(auditor.managed(), list, entry, auditor.circumstances().front().site.options)) {
          left_.try_emplace({list, entry});
        }
      }
    }
  }

  void audit() {
    for (const Circumstance& circumstance : auditor_->circumstances()) {
      if (!left_.empty()) compare_with_unmanaged(circumstance);
    }
    for (const auto& [entry, loss] : left_) {
      if (auditor_->has_plenty_of(Weakness::grant_dropped)) break;
      const auto& [list, text] = entry;
      auditor_->report(
          {Weakness::grant_dropped,
           fmt::format("The managed `{}` lacks the exact text `{}`, so that grant is dropped", key_of(list),
                       text),
           "spell it the same in both lists, or remove it",
           loss.circumstance == nullptr
               ? std::nullopt
               : auditor_->ask(*loss.circumstance, stopped_by_sandbox(Weakness::grant_dropped, loss.use))});
    }
  }

 private:
  /// Something that only the dropped grant allowed.
  struct Loss {
    const Circumstance* circumstance = nullptr;
    Operation use;
  };

  void compare_with_unmanaged(const Circumstance& circumstance) {
    const model::Policy unmanaged = effective_policy(auditor_->user(), {}, circumstance.site);
    for (const OperationClass& group : path_classes(auditor_->user(), {}, circumstance.site)) {
      for (const Operation& use : group.probes) {
        const model::Request request(use, circumstance.site);
        const model::Verdict before = verdict(unmanaged, request, circumstance.site);
        if (before.rule != Rule::readonly_entry && before.rule != Rule::readwrite_entry) continue;
        const auto entry = left_.find({before.rule == Rule::readonly_entry ? List::readonly : List::readwrite,
                                       std::string(before.subject)});
        if (entry == left_.end() || circumstance.allows(use) == (before.outcome == Outcome::allow)) continue;
        if (before.outcome == Outcome::deny) {
          report_carve_out(circumstance, entry->first.second, use);
          left_.erase(entry);
        } else if (entry->second.circumstance == nullptr) {
          entry->second = {&circumstance, use};
        }
      }
    }
  }

  void report_carve_out(const Circumstance& circumstance, const std::string& entry, const Operation& write) {
    if (auditor_->has_plenty_of(Weakness::carve_out_dropped)) return;
    auditor_->report_if(
        circumstance, while_sandboxed(Weakness::carve_out_dropped, {write}),
        fmt::format("The managed read-only list drops the user's read-only `{}`, which becomes writable",
                    entry),
        fmt::format("add `{}` to the managed `{}`, or remove that list", entry, key_of(List::readonly)));
  }

  Auditor* auditor_;
  std::map<std::pair<List, std::string>, Loss> left_;
};

}  // namespace

void audit_entries(Auditor& auditor) {
  for (const Side side : every<Side>) {
    for (const SettingsFile& file : auditor.files().files(side)) {
      audit_rejections(auditor, file);
      audit_keys(auditor, file);
      audit_patterns(auditor, file);
    }
  }
  audit_grants_in_denials(auditor);
  for (const Circumstance& circumstance : auditor.circumstances()) {
    if (!auditor.against_any_user() || report_possible_opening(auditor, circumstance)) break;
  }
  DroppedEntries(auditor).audit();
}

}  // namespace sandcheck::sim
