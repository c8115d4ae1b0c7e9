#include "sim/questions/acceptance_rows.hpp"

#include <fmt/format.h>

#include "model/vocabulary/address.hpp"
#include "model/vocabulary/places.hpp"
#include "scenarios/language/print.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/questions/engine.hpp"
#include "sim/questions/requirements.hpp"

namespace sandcheck::sim {
namespace {

using Steps = std::vector<Step>;

const std::string outside_folder = "/sandcheck-unlisted";
const std::string unlisted_host = "unlisted.sandcheck.test";

struct Restriction {
  std::string name;
  Steps probe;    ///< steps of session A; the last one shows the restriction
  Step lift;      ///< takes it away
  Steps opening;  ///< clears the way, if something else would stop the probe too
};

Steps trying(Action action, std::string target = {}, Caller caller = Caller::shell) {
  return {steps::operate("A", {action, std::move(target), {}, caller})};
}

class RestrictionFinder {
 public:
  explicit RestrictionFinder(const Overrides& overrides)
      : places_(overrides.header), managed_(overrides.preload.settings(Side::managed)) {
    search(Side::project, overrides.preload.settings(Side::project));
    search(Side::managed, managed_);
  }

  [[nodiscard]] const std::vector<Restriction>& found() const { return found_; }

 private:
  void search(Side side, const Settings& settings) {
    for (const Switch key : every<Switch>) {
      const bool strict = facts_of(key).strict;
      if (settings.get(key) != strict || (side == Side::project && key == Switch::sandbox)) continue;
      found_.push_back({fmt::format("{} {} {}", word(side), word(key), on_off(strict)), probe_of(key),
                        side == Side::managed ? steps::unset(key) : steps::set(side, key, !strict),
                        opening_of(key)});
    }
    for (const std::string& entry : settings.entries(List::denied)) {
      add_entry(side, List::denied, entry, trying(Action::read, entry), granting(entry));
    }
    for (const std::string& entry : settings.entries(List::blocked_hosts)) {
      add_entry(side, List::blocked_hosts, entry,
                trying(Action::connect, host_matching(entry, "sandcheck.test")), {});
    }
    if (!settings.entries(List::allowed_hosts).empty()) {
      found_.push_back({fmt::format("{} allowed-hosts", word(side)), trying(Action::connect, unlisted_host),
                        steps::add(side, List::allowed_hosts, unlisted_host)});
    }
    if (side == Side::managed) {
      search_grant_filters();
      return;
    }
    for (const std::string& entry : settings.entries(List::readonly)) {
      add_entry(side, List::readonly, entry, trying(Action::write, entry), granting(entry));
    }
  }

  void search_grant_filters() {
    for (const List list : {List::readwrite, List::readonly}) {
      if (!managed_.is_set(list)) continue;
      found_.push_back({fmt::format("managed {} list", word(list)),
                        trying(Action::read, outside_folder),
                        steps::add(Side::managed, list, outside_folder),
                        {steps::add(Side::project, list, outside_folder)}});
    }
  }

  void add_entry(Side side, List list, const std::string& entry, Steps probe, Steps opening) {
    found_.push_back({fmt::format("{} {} {}", word(side), word(list), entry), std::move(probe),
                      steps::remove(side, list, entry), std::move(opening)});
  }

  /// Makes the folder that holds the entry writable.
  [[nodiscard]] Steps granting(const std::string& entry) const {
    const std::string folder(parent_of(places_.full_path(entry)));
    Steps grant{steps::add(Side::project, List::readwrite, folder)};
    if (managed_.is_set(List::readwrite)) grant.push_back(steps::add(Side::managed, List::readwrite, folder));
    return grant;
  }

  [[nodiscard]] Steps probe_of(Switch key) const {
    const Step stray = trying(Action::read, outside_folder).front();
    switch (key) {
      case Switch::sandbox: return {steps::in("A", Verb::end), steps::start("A", Launch::no_sandbox), stray};
      case Switch::bypass: return {stray, steps::in("A", Verb::prompt)};
      case Switch::workspace: return trying(Action::write, places_.cwd());
      case Switch::dev_tools: return trying(Action::read, "~/.npmrc");
      case Switch::outbound: return trying(Action::connect, unlisted_host);
      case Switch::local: return trying(Action::connect, "localhost", Caller::builtin);
      case Switch::git: return trying(Action::git);
      case Switch::gh: return trying(Action::gh);
      case Switch::mcp: return trying(Action::read, outside_folder, Caller::mcp);
      case Switch::lsp: return trying(Action::read, outside_folder, Caller::lsp);
      case Switch::fail_closed: break;
    }
    return {steps::host(HostState::broken), trying(Action::read, outside_folder, Caller::builtin).front()};
  }

  /// A managed `mcp` or `lsp` matters only against a user who turns it off.
  static Steps opening_of(Switch key) {
    return key == Switch::mcp || key == Switch::lsp ? Steps{steps::set(Side::project, key, false)} : Steps{};
  }

  Places places_;
  Settings managed_;
  std::vector<Restriction> found_;
};

void add_session(Scenario& row, const Steps& probe, const std::string& session) {
  row.lines.push_back({steps::start(session)});
  for (const Step& step : probe) row.lines.push_back({steps::by(session, step)});
}

/// The row with the model's answers as its outcomes, and whether lifting the restriction changes the probe's.
struct DraftRow {
  Scenario row;
  Answer restricted;
  bool shows_restriction = false;
};

/// It holds only the settings that bear on its steps.
DraftRow draft_row(const Engine& engine, const Restriction& restriction, const Steps& opening) {
  const Header& header = engine.scope().named;
  const Places places(header);
  std::vector<OperationClass> groups;
  for (const Step& step : restriction.probe) {
    if (step.verb == Verb::operate) groups.push_back(engine.partition().class_of(step.operation, places));
  }
  Scenario row = engine.setup_of(header, engine.narrowed(0, groups, places), {});
  row.lines.push_back({steps::set(Side::project, Switch::sandbox, true)});
  row.append(opening);
  add_session(row, restriction.probe, "A");
  const std::size_t shown_at = row.lines.size() - 1;
  row.lines.push_back({restriction.lift});
  add_session(row, restriction.probe, "B");

  const std::vector<Answer> answers = predict(row);
  for (std::size_t index = 0; index < answers.size(); ++index) row.lines[index].expected = answers[index];
  Step shown = row.lines[shown_at].step;
  shown.session.clear();
  row.title =
      fmt::format("Setting {}: {} => {}", restriction.name, to_text(shown), to_text(answers[shown_at]));
  return {std::move(row), answers[shown_at], answers[shown_at] != answers.back()};
}

/// A sandbox with every entry in it, where each of the first denials is tried.
Scenario whole_row(const Overrides& overrides, const std::vector<Restriction>& restrictions) {
  constexpr std::size_t most_probes = 12;
  Scenario row{"Setting files whole: one session under all their entries", overrides.header,
               overrides.preload};
  row.append(std::array{steps::set(Side::project, Switch::sandbox, true), steps::start("A")});
  row.append(trying(Action::write, "probe.txt"));
  std::size_t probes = 0;
  for (const Restriction& one : restrictions) {
    if (one.lift.verb == Verb::remove && ++probes <= most_probes) row.append(one.probe);
  }
  return with_outcomes(std::move(row));
}

}  // namespace

RestrictionRows restriction_rows(const Overrides& overrides) {
  RestrictionRows result;
  if (!overrides.preload.project && !overrides.preload.managed) return result;
  const Engine engine{Scope(overrides)};
  const RestrictionFinder finder(overrides);
  for (const Restriction& restriction : finder.found()) {
    DraftRow draft = draft_row(engine, restriction, {});
    if (draft.restricted.outcome == Outcome::allow) {
      result.not_in_force.push_back(restriction.name);
      draft.row.title += " (not in force)";
    } else if (!draft.shows_restriction) {
      DraftRow opened = draft_row(engine, restriction, restriction.opening);
      if (opened.shows_restriction) draft = std::move(opened);
    }
    result.rows.push_back(std::move(draft.row));
  }
  result.rows.push_back(whole_row(overrides, finder.found()));
  return result;
}

std::vector<std::string> broken_promises(const Configuration& configuration, unsigned jobs) {
  std::vector<std::string> broken;
  Overrides here = configuration.overrides;
  if (!here.preload.project && !here.preload.managed) return broken;
  here.header.platform = platform_of(here.header);
  std::vector<PropertyResult> properties = prove_promises(here, {}, jobs).properties;
  properties.insert(properties.begin(), files_are_read(configuration));
  for (const PropertyResult& property : properties) {
    if (property.standing == Standing::violated) {
      broken.push_back(
          fmt::format("{}. {}", property.name, property.witness ? property.witness->moral : property.claim));
    }
  }
  return broken;
}

}  // namespace sandcheck::sim
