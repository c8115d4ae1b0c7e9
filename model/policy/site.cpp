#include "model/policy/site.hpp"

#include "model/profiles/automatic_grants.hpp"

namespace sandcheck::model {
namespace {

Rule rule_for(GrantKind kind) {
  switch (kind) {
    case GrantKind::temporary: return Rule::temp_grant;
    case GrantKind::system: return Rule::system_grant;
    case GrantKind::tool_cache: return Rule::dev_tool_cache;
    case GrantKind::gh_cache: return Rule::gh_cache;
    case GrantKind::tool_program:
    case GrantKind::tool_config: break;
  }
  return Rule::dev_tool_config;
}

}  // namespace

Site::Site(const Header& header) : options(options_of(header)), places(header) {
  // A suite makes a site for each scenario, and nearly all have the same home.
  thread_local std::pair<Platform, std::string> last_home;
  thread_local decltype(fixed_grants_) last_grants;
  if (last_home.first != places.platform() || last_home.second != places.home()) {
    work_out_fixed_grants();
    last_home = {places.platform(), places.home()};
    last_grants = fixed_grants_;
  }
  fixed_grants_ = last_grants;
}

void Site::add_link(std::string_view path, std::string_view target) {
  links.add(places.full_path(path), places.full_path(target));
  if (options.has("linked-grant followed")) work_out_fixed_grants();
}

void Site::add_missing(std::string_view path) {
  links.add_missing(places.full_path(path));
  work_out_fixed_grants();
}

void Site::grant(PathRules& grants, Rule rule, Level level, std::string_view text) const {
  std::string path = places.full_path(text);
  if (links.is_missing(path)) return;
  std::string target;
  if (options.has("linked-grant followed") && !links.all().empty()) target = links.follow(path).end;
  if (target == path) target.clear();
  grants.push_back({rule, level, Side::project, std::string(text), std::move(path), std::move(target)});
}

void Site::work_out_fixed_grants() {
  for (const bool with_tools : {false, true}) {
    PathRules grants;
    for (const AutomaticGrant& row : automatic_grants(places.platform())) {
      if (is_for_tools(row.kind) && !with_tools) continue;
      for (const std::string_view text : row.paths)
        grant(grants, rule_for(row.kind), is_writable(row.kind) ? Level::writable : Level::readable, text);
    }
    fixed_grants_[with_tools ? 1 : 0] = std::make_shared<const PathRules>(std::move(grants));
  }
}

}  // namespace sandcheck::model
