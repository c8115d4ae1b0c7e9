#include <fmt/format.h>

#include <algorithm>

#include "model/policy/access.hpp"
#include "model/policy/merge.hpp"
#include "model/policy/policy.hpp"
#include "model/policy/reading.hpp"
#include "sim/questions/explain.hpp"
#include "sim/questions/scope.hpp"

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
        policy_(policy_as_read(configuration.settings(Side::project), configuration.settings(Side::managed),
                               site_)) {}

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
        for (const std::string& entry : file.settings.entries(List::blocked_hosts)) {
          rows.push_back({entry, "blocked", file.path, std::string(key_of(List::blocked_hosts))});
        }
        for (const std::string& entry : file.settings.entries(List::allowed_hosts)) {
          rows.push_back(allowed_row(file, model::Host(entry)));
        }
      }
    }
    const bool has_allow_list = std::ranges::count(rows, key_of(List::allowed_hosts), &PolicyRow::key) > 0;
    const bool is_open = policy_.is_on(Switch::outbound) && !has_allow_list &&
                         std::ranges::count(policy_.blocked_hosts, "*", &model::Host::name) == 0;
    if (std::ranges::count(rows, "*", &PolicyRow::subject) == 0 || !policy_.is_on(Switch::outbound)) {
      rows.push_back({"any other host",
                      is_open ? "allowed" : "denied",
                      "default",
                      {},
                      policy_.is_on(Switch::outbound) ? "" : "`outbound` is off"});
    }
    return rows;
  }

 private:
  [[nodiscard]] PolicyRow entry_row(Side side, List list, const std::string& entry,
                                    std::string effect) const {
    return {entry, std::move(effect), files_->files_listing(side, list, entry), std::string(key_of(list))};
  }

  [[nodiscard]] Level level_at(const std::string& text) const {
    const auto allows = [&](Action action) {
      return verdict(policy_, model::Request({action, text}, site_), site_).outcome == Outcome::allow;
    };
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
    const PathRule* denial = deepest_cover(policy_.denials, grant.path);
    if (denial != nullptr && denial->path != grant.path) {
      const bool is_seen_otherwise = level == Level::denied && as_observed(files_->overrides.header);
      row.remark =
          fmt::format("inside the denied `{}`, {}{}", denial->text,
                      level == Level::denied ? "which wins" : "and wins there for commands",
                      is_seen_otherwise ? " as documented; Copilot CLI was seen to let the grant win" : "");
    } else if (level != grant.level) {
      const model::Request write({Action::write, grant.text}, site_);
      row.remark = fmt::format("granted {}, but {}", level_phrase(grant.level),
                               to_text(verdict(policy_, write, site_)));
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

  [[nodiscard]] PolicyRow allowed_row(const SettingsFile& file, const model::Host& host) const {
    PolicyRow row{host.text, "allowed", file.path, std::string(key_of(List::allowed_hosts))};
    for (const Side side : every<Side>) {
      for (const SettingsFile& other : files_->files(side)) {
        if (&other != &file && row.effect != "dropped") hold_against(row, host, other);
      }
    }
    const model::Request request({Action::connect, host.text, {}, Caller::builtin}, site_);
    const model::Verdict ruling = verdict(policy_, request, site_);
    if (ruling.outcome == Outcome::allow && row.effect == "dropped")
      return {row.subject, "allowed", row.file, row.key};
    if (ruling.outcome == Outcome::deny && ruling.rule != Rule::host_not_allowed && row.effect != "dropped") {
      row.effect = "denied";
      row.remark = to_text(ruling);
    }
    return row;
  }

  /// A host must be on every allow list that has entries.
  static void hold_against(PolicyRow& row, const model::Host& ours, const SettingsFile& other) {
    const auto entries = other.settings.entries(List::allowed_hosts);
    if (entries.empty()) return;
    bool overlaps = false;
    for (const std::string& entry : entries) {
      const model::Host theirs(entry);
      if (matches(theirs, List::allowed_hosts, ours)) return;
      overlaps = overlaps || matches(ours, List::allowed_hosts, theirs);
    }
    row.effect = overlaps ? "narrowed" : "dropped";
    row.remark = fmt::format("the allow list in {} admits {}", other.path,
                             overlaps ? "only part of it" : "none of it");
  }

  const Configuration* files_;
  model::Site site_;
  model::Policy policy_;
};

}  // namespace

PolicyRow switch_row(const Configuration& configuration, Switch key) {
  const Settings& user = configuration.settings(Side::project);
  const bool is_on = model::merged_switch(user, configuration.settings(Side::managed), key);
  const bool strict = facts_of(key).strict;
  const auto managed_with = [&](bool value) {
    return configuration.files_where(Side::managed,
                                     [&](const Settings& file) { return file.get(key) == value; });
  };
  const std::string own = configuration.files_where(
      Side::project, [&](const Settings& file) { return file.get(key).has_value(); });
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
  if (!model::merged_switch(is_void ? Settings() : configuration.settings(Side::project),
                            configuration.settings(Side::managed), Switch::sandbox)) {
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
