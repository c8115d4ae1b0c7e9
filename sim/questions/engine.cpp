#include "sim/questions/engine.hpp"

#include <algorithm>

namespace sandcheck::sim {
namespace {

std::vector<Settings> files_in(const Scope& scope, const Settings& question) {
  std::vector<Settings> files;
  for (const Files& side : scope.sides) files.insert(files.end(), {side.user, side.managed});
  files.push_back(question);
  return files;
}

}  // namespace

Engine::Engine(Scope scope, const Settings& question)
    : scope_(std::move(scope)), partition_(files_in(scope_, question), !scope_.fixtures.empty()) {
  for (const Platform platform : scope_.platforms) find_homes(platform);
}

model::Site Engine::site_of(const Header& design) const {
  model::Site site(design);
  for (const Step& step : scope_.fixtures)
    step.verb == Verb::link ? site.add_link(step.text, step.operation.target) : site.add_missing(step.text);
  return site;
}

Files Engine::narrowed(std::size_t side, std::span<const OperationClass> groups, const Places& places) const {
  Files files = scope_.sides[side];
  files.user = partition_.narrowed(file_of(side, Side::project), groups, places);
  files.managed = partition_.narrowed(file_of(side, Side::managed), groups, places);
  return files;
}

Scenario Engine::setup_of(const Header& design, const Files& files, const User& user) const {
  const auto given = [](const Settings& settings) {
    return settings == Settings() ? nullptr : std::make_shared<const Settings>(settings);
  };
  Scenario setup{.header = design, .preload = {given(files.user), given(files.managed)}};
  setup.append(scope_.fixtures);
  if (files.source == Source::server) setup.lines.push_back({steps::source(files.source)});
  if (files.undetermined) setup.lines.push_back({steps::managed(Verb::undetermined)});
  for (const Step& step : user) {
    if (!names_session(step.verb)) setup.lines.push_back({step});
  }
  return setup;
}

std::pair<OperationClass, Operation> Engine::forbidden(const Header& design) const {
  const model::Site site = site_of(design);
  const auto denied_in = [&](const OperationClass& group) -> std::optional<Operation> {
    Operation operation = group.representative;
    if (operation.action == Action::read) operation.action = Action::write;
    for (std::size_t side = 0; side < scope_.sides.size(); ++side) {
      const model::Policy policy = policy_of(narrowed(side, {&group, 1}, site.places), {}, site);
      for (const Caller caller : {Caller::builtin, Caller::shell}) {
        operation.caller = caller;
        if (may_succeed(verdict(policy, model::Request(operation, site), site).outcome)) return std::nullopt;
      }
    }
    return operation;
  };
  const std::string elsewhere = partition_.unnamed_in("/", "srv", site.places);
  const OperationClass likeliest = partition_.class_of(child_of(elsewhere, "other.txt"), site.places);
  if (const auto operation = denied_in(likeliest)) return {likeliest, *operation};
  for (const OperationClass& group : partition_.classes(site.places)) {
    if (const auto operation = denied_in(group)) return {group, *operation};
  }
  return {partition_.hosts().back(), {Action::token}};
}

model::Policy policy_of(const Files& files, const User& user, const model::Site& site) {
  Settings own = model::is_void(files.user, site.options) ? Settings() : files.user;
  for (const Step& step : user) {
    step.verb == Verb::add_dir ? own.add(List::readwrite, step.text) : apply_edit(own, step);
  }
  return model::policy_as_read(own, files.managed, site, {files.source, files.undetermined});
}

}  // namespace sandcheck::sim
