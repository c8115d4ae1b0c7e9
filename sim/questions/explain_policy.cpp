#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/policy/merge.hpp"
#include "model/policy/policy.hpp"
#include "model/policy/reading.hpp"
#include "sim/questions/engine.hpp"
#include "sim/questions/explain.hpp"

namespace sandcheck::sim {
namespace {

using model::Level;
using model::PathRule;
using model::Rule;

std::string level_phrase(Level level) {
  return std::string(
      names_but<Level>({{Level::readable, "read-only"}, {Level::writable, "read-write"}})[index_of(level)]);
}

class PolicyExplainer {
 public:
  explicit PolicyExplainer(const Configuration& configuration)
      : files_(&configuration),
        site_(configuration.overrides.header),
        engine_(Scope(configuration.overrides)),
        policy_(policy_of(engine_.scope().sides.front(), {}, site_)) {
    for (const OperationClass& group : engine_.partition().hosts()) {
      if (group.representative.action != Action::connect) continue;
      for (const model::Entry* entry : group.entries) matched_[{entry->list, entry->text}].push_back(&group);
    }
  }

  [[nodiscard]] std::vector<PolicyRow> path_rows() const {
    std::vector<PolicyRow> rows;
    for (const PathRule& denial : policy_.denials)
      rows.push_back(entry_row(denial.side, List::denied, denial.text, "denied"));
    for (const PathRule& grant : policy_.all_grants()) rows.push_back(grant_row(grant));
    for (const List list : {List::readwrite, List::readonly}) {
      add_dropped_grants(rows, list);
      add_unclaimed_grants(rows, list);
    }
    return rows;
  }

  [[nodiscard]] std::vector<PolicyRow> host_rows() const {
    std::vector<PolicyRow> rows;
    for (const Side side : every<Side>) {
      for (const SettingsFile& file : files_->files(side)) {
        for (const List list : {List::blocked_hosts, List::allowed_hosts}) {
          for (const std::string& entry : file.settings.entries(list))
            rows.push_back(host_row(file, list, entry));
        }
      }
    }
    const std::vector<OperationClass>& hosts = engine_.partition().hosts();
    const auto add_rest = [&](std::string subject, const auto& test) {
      const auto unnamed = std::ranges::find_if(hosts, [&](const OperationClass& group) {
        return group.entries.empty() && group.representative.action == Action::connect &&
               test(model::Host(group.representative.target));
      });
      if (unnamed != hosts.end()) rows.push_back(rest_row(std::move(subject), *unnamed));
    };
    add_rest("localhost", [](const model::Host& host) { return host.name == "localhost"; });
    add_rest("the local network",
             [](const model::Host& host) { return is_local(host) && !is_loopback(host); });
    add_rest("any other host", [](const model::Host& host) { return !is_local(host); });
    return rows;
  }

 private:
  struct Said {
    Outcome outcome;
    std::string because;
  };

  /// Under a few entries, as there may be thousands of rows.
  [[nodiscard]] Said ask(const OperationClass& group, const Operation& operation) const {
    const model::Policy policy = policy_of(engine_.narrowed(0, {&group, 1}, site_.places), {}, site_);
    const model::Request request(operation, site_);
    const model::Verdict ruling = verdict(policy, request, site_);
    return {ruling.outcome, to_text(ruling)};
  }

  [[nodiscard]] Said ask(const Operation& operation) const {
    return ask(engine_.partition().class_of(operation, site_.places), operation);
  }

  [[nodiscard]] Said connecting(const OperationClass& group, Caller caller) const {
    return ask(group, {Action::connect, group.representative.target, {}, caller});
  }

  [[nodiscard]] PolicyRow rest_row(std::string subject, const OperationClass& group) const {
    const auto effect = [](Outcome outcome) {
      return std::string(
          names_but<Outcome>({{Outcome::allow, "allowed"}, {Outcome::deny, "denied"}})[index_of(outcome)]);
    };
    const Said command = connecting(group, Caller::shell);
    const Said tool = connecting(group, Caller::builtin);
    PolicyRow row{std::move(subject), effect(command.outcome), "default"};
    if (command.outcome != tool.outcome) {
      row.remark = fmt::format("for commands, as {}; for built-in tools it is {}", command.because,
                               effect(tool.outcome));
    }
    return row;
  }

  /// What becomes of the hosts that the entry matches. Built-in tools show it, since the sandbox itself is in
  /// nobody's way there.
  [[nodiscard]] PolicyRow host_row(const SettingsFile& file, List list, const std::string& entry) const {
    const bool blocks = list == List::blocked_hosts;
    PolicyRow row{entry, blocks ? "blocked" : "allowed", file.path, std::string(key_of(list))};
    const auto matched = matched_.find({list, entry});
    if (matched == matched_.end()) return row;
    std::size_t against = 0;
    for (const OperationClass* group : matched->second) {
      const Said said = connecting(*group, Caller::builtin);
      if ((said.outcome == Outcome::allow) == blocks && against++ == 0) {
        row.remark = fmt::format("`{}` answers {}: {}", group->representative.target, word(said.outcome),
                                 said.because);
      }
    }
    if (against > 0) row.effect = against < matched->second.size() ? "narrowed" : "dropped";
    return row;
  }

  [[nodiscard]] PolicyRow entry_row(Side side, List list, const std::string& entry,
                                    std::string effect) const {
    return {entry, std::move(effect), files_->files_listing(side, list, entry), std::string(key_of(list))};
  }

  [[nodiscard]] Level level_at(const std::string& text) const {
    const auto allows = [&](Action action) { return ask({action, text}).outcome == Outcome::allow; };
    if (allows(Action::write)) return Level::writable;
    return allows(Action::read) ? Level::readable : Level::denied;
  }

  [[nodiscard]] PolicyRow grant_row(const PathRule& grant) const {
    const Level level = level_at(grant.text);
    PolicyRow row{grant.text, level_phrase(level), "automatic"};
    if (grant.is_entry()) {
      row = entry_row(Side::project, grant.level == Level::writable ? List::readwrite : List::readonly,
                      grant.text, row.effect);
    } else if (const auto key = facts_of(grant.rule).setting) {
      row.key = key_of(*key);
    }
    const OperationClass group = engine_.partition().class_of(grant.path, site_.places);
    const auto denial = std::ranges::find(group.entries, List::denied, &model::Entry::list);
    if (level != grant.level) {
      row.remark = fmt::format("granted {}, but {}", level_phrase(grant.level),
                               ask({Action::write, grant.text}).because);
    } else if (denial != group.entries.end() &&
               ask({Action::read, grant.text, {}, Caller::builtin}).outcome == Outcome::deny) {
      row.remark = fmt::format("inside the denied `{}`, and wins there for commands", (*denial)->text);
    }
    return row;
  }

  void add_dropped_grants(std::vector<PolicyRow>& rows, List list) const {
    for (const std::string& entry : files_->settings(Side::project).entries(list)) {
      const std::string droppers = files_->files_where(Side::managed, [&](const Settings& managed) {
        return !model::survives(managed, list, entry, site_.options);
      });
      if (droppers.empty()) continue;
      rows.push_back(entry_row(Side::project, list, entry, "dropped"));
      rows.back().remark = fmt::format("the managed list in {} lacks this exact text; the path is now {}",
                                       droppers, level_phrase(level_at(entry)));
    }
  }

  void add_unclaimed_grants(std::vector<PolicyRow>& rows, List list) const {
    for (const std::string& entry : files_->settings(Side::managed).entries(list)) {
      if (files_->settings(Side::project).contains(list, entry)) continue;
      rows.push_back(entry_row(Side::managed, list, entry, "not granted"));
      rows.back().remark = "a managed list grants nothing itself: the user may add this exact text";
    }
  }

  const Configuration* files_;
  model::Site site_;
  Engine engine_;
  model::Policy policy_;
  std::map<std::pair<List, std::string_view>, std::vector<const OperationClass*>> matched_;
};

}  // namespace

PolicyRow switch_row(const Configuration& configuration, Switch key) {
  const Options options = options_of(configuration.overrides.header);
  const Settings& written = configuration.settings(Side::project);
  const bool is_void = model::is_void(written, options);
  const Settings user = is_void ? Settings() : written;
  const bool is_on = model::merged_switch(
      user, model::as_binding(configuration.settings(Side::managed), false, options), key);
  const bool strict = facts_of(key).strict;
  const auto managed_with = [&](bool value) {
    return configuration.files_where(Side::managed,
                                     [&](const Settings& file) { return file.get(key) == value; });
  };
  const std::string own = configuration.files_where(
      Side::project, [&](const Settings& file) { return !is_void && file.get(key).has_value(); });
  PolicyRow row{std::string(word(key)), std::string(on_off(is_on)), managed_with(strict),
                std::string(key_of(key))};
  if (!row.file.empty() && !own.empty() && user.is_on(key) != is_on) {
    row.remark = fmt::format("managed settings override `{}` in {}", on_off(!is_on), own);
  } else if (const std::string looser = managed_with(!strict); !looser.empty() && is_on == strict) {
    row.remark = fmt::format("`{}` in {} is dropped: the stricter value wins", on_off(!strict), looser);
  }
  if (row.file.empty()) row.file = own.empty() ? "default" : own;
  return row;
}

std::string design_phrase(const Header& header) {
  std::string phrase = fmt::format("{} profile on {}", profile_of(header).name, word(platform_of(header)));
  for (const auto& [option, value] : header.options) phrase += ", " + to_text(value);
  return phrase;
}

std::vector<std::string> caveats_of(const Configuration& configuration) {
  std::vector<std::string> caveats;
  const bool is_void =
      model::is_void(configuration.settings(Side::project), options_of(configuration.overrides.header));
  if (is_void)
    caveats.emplace_back("Copilot ignores the user's whole file, so none of its entries and switches count.");
  if (switch_row(configuration, Switch::sandbox).effect == on_off(false)) {
    caveats.emplace_back(
        "The sandbox is off by default: until a session turns it on, everything is allowed.");
  }
  const auto& [header, files] = configuration.overrides;
  if (const auto entry = windows_path_in(files); entry && !header.platform) {
    caveats.push_back(fmt::format(
        "`{}` is a Windows path, but was read by Linux's rules: add --platform windows.", *entry));
  }
  return caveats;
}

PolicyTable explain(const Configuration& configuration) {
  const PolicyExplainer explainer(configuration);
  PolicyTable table{design_phrase(configuration.overrides.header),
                    {},
                    explainer.path_rows(),
                    explainer.host_rows(),
                    caveats_of(configuration)};
  for (const Switch key : every<Switch>) table.switches.push_back(switch_row(configuration, key));
  table.paths.push_back({"any other path", "denied", "default"});
  return table;
}

}  // namespace sandcheck::sim
