#include "reports/cards/stand_ins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "model/policy/policy.hpp"
#include "model/vocabulary/shell_word.hpp"

namespace sandcheck::reports {
namespace {

constexpr std::string_view fixture_root = "~/sandcheck-fixtures/";

}  // namespace

StandIns::StandIns(const Scenario& scenario, std::string id) : id_(std::move(id)), fixtures_(scenario) {
  Settings only_fixed_grants;
  only_fixed_grants.set(Switch::workspace, false);
  for (const model::PathRule& grant :
       model::effective_policy(only_fixed_grants, {}, model::Site(scenario.header)).all_grants()) {
    if (!covers(grant.path, places().workspace())) real_places_.push_back(grant.path);
  }
}

std::string StandIns::end_of(std::string_view path) const {
  return fixtures_.links().follow(places().full_path(path)).end;
}

std::string StandIns::below_root(std::string_view full_path) const {
  std::string path(full_path);
  if (!path.starts_with('/')) path = '/' + boost::replace_first_copy(path, ":", "");
  if (path.ends_with('/')) path.pop_back();
  return id_ + path;
}

bool StandIns::can_stand_in(std::string_view path) const {
  const std::string end = end_of(path);
  return std::ranges::none_of(real_places_, [&](const std::string& place) { return covers(place, end); });
}

std::string StandIns::setting(std::string_view path) const {
  return std::string(fixture_root) + below_root(places().full_path(path));
}

std::string StandIns::argument(std::string_view path) const {
  return std::string(fixture_root) + shell_word(below_root(places().full_path(path)));
}

std::string StandIns::marker_argument(std::string_view path) const {
  const auto fixture = fixtures_.all().find(end_of(path));
  return argument(path) + (fixture != fixtures_.all().end() && fixture->second ? "/marker.txt" : "");
}

std::string StandIns::script() const {
  std::string lines;
  for (const auto& [path, is_folder] : fixtures_.all()) {
    lines += fmt::format("make_{} {}\n", is_folder ? "folder" : "file", shell_word(below_root(path)));
  }
  for (const auto& [path, target] : fixtures_.links().all()) {
    lines += fmt::format("make_link {} {}\n", shell_word(below_root(path)), shell_word(below_root(target)));
  }
  return lines + fmt::format("make_project {}\n", shell_word(below_root(places().workspace())));
}

}  // namespace sandcheck::reports
