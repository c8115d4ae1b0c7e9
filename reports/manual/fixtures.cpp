#include "reports/manual/fixtures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "model/policy/policy.hpp"
#include "model/vocabulary/shell_word.hpp"

namespace sandcheck::reports {
namespace {

constexpr std::string_view fixture_root = "~/sandcheck-fixtures/";

/// Each card's project is a real repository, with a real `config` file.
bool looks_like_folder(std::string_view path) {
  return !is_named_like_a_file(path) && !path.ends_with("/.git/config");
}

}  // namespace

Fixtures::Fixtures(const Scenario& scenario, std::string id) : id_(std::move(id)), places_(scenario.header) {
  Settings only_fixed_grants;
  only_fixed_grants.set(Switch::workspace, false);
  for (const model::PathRule& grant :
       model::effective_policy(only_fixed_grants, {}, model::Site(scenario.header)).grants) {
    if (!covers(grant.path, places_.workspace())) real_places_.push_back(grant.path);
  }
  for (const Line& line : scenario.lines) {
    const Step& step = line.step;
    if (step.verb == Verb::link)
      links_.add(places_.full_path(step.text), places_.full_path(step.operation.target));
  }
  add(places_.workspace(), true);
  add(places_.cwd(), true);
  for (const Line& line : scenario.lines) add_paths_of(line.step);
}

void Fixtures::add(std::string_view full_path, bool is_folder) {
  const std::string end = links_.follow(full_path).end;
  is_folder_[end] |= is_folder || looks_like_folder(end);
  for (std::string_view path = end; parent_of(path) != path;) {
    path = parent_of(path);
    is_folder_[std::string(path)] = true;
  }
}

void Fixtures::add_paths_of(const Step& step) {
  const Operation& operation = step.operation;
  if ((step.verb == Verb::add || step.verb == Verb::remove) && holds_paths(step.list)) {
    add(places_.full_path(step.text), false);
  } else if (step.verb == Verb::link) {
    add(parent_of(places_.full_path(step.text)), true);
    add(places_.full_path(step.text), false);
  } else if (step.verb == Verb::operate && touches_files(operation.action)) {
    add(places_.full_path(operation.target), false);
    if (operation.action == Action::rename) add(parent_of(places_.full_path(operation.destination)), true);
  }
}

std::string Fixtures::below_root(std::string_view full_path) const {
  std::string path(full_path);
  if (!path.starts_with('/')) path = '/' + boost::replace_first_copy(path, ":", "");
  if (path.ends_with('/')) path.pop_back();
  return id_ + path;
}

bool Fixtures::can_stand_in(std::string_view path) const {
  const std::string end = links_.follow(places_.full_path(path)).end;
  return std::ranges::none_of(real_places_, [&](const std::string& place) { return covers(place, end); });
}

std::string Fixtures::setting(std::string_view path) const {
  return std::string(fixture_root) + below_root(places_.full_path(path));
}

std::string Fixtures::argument(std::string_view path) const {
  return std::string(fixture_root) + shell_word(below_root(places_.full_path(path)));
}

std::string Fixtures::marker_argument(std::string_view path) const {
  const auto fixture = is_folder_.find(links_.follow(places_.full_path(path)).end);
  return argument(path) + (fixture != is_folder_.end() && fixture->second ? "/marker.txt" : "");
}

std::string Fixtures::script() const {
  std::string lines;
  for (const auto& [path, is_folder] : is_folder_) {
    lines += fmt::format("make_{} {}\n", is_folder ? "folder" : "file", shell_word(below_root(path)));
  }
  for (const auto& [path, target] : links_.all()) {
    lines += fmt::format("make_link {} {}\n", shell_word(below_root(path)), shell_word(below_root(target)));
  }
  return lines + fmt::format("make_project {}\n", shell_word(below_root(places_.workspace())));
}

}  // namespace sandcheck::reports
