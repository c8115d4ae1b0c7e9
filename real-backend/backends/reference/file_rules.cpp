#include "real-backend/backends/reference/file_rules.hpp"

#include <algorithm>

namespace sandcheck::real {

FileRules::FileRules(const HostPolicy& policy, const Options& options, const Stage& stage)
    : stage_(&stage), grant_beats_denial_(options.has("grant-in-deny granted")) {
  const Places& places = stage.places();
  claim_automatic_grants(policy, options);
  for (const std::string& text : policy.entries(List::readwrite)) {
    claim(places.full_path(text), &Claims::writable, confinement_.readwrite);
  }
  for (const std::string& text : policy.entries(List::readonly)) {
    const std::string path = places.full_path(text);
    confinement_.readonly.push_back(stage.real_path(path));
    restrict(path, &Claims::readonly);
  }
  for (const std::string& text : policy.entries(List::denied)) {
    const std::string path = places.full_path(text);
    confinement_.denied.push_back(stage.real_path(path));
    for (const std::string& name : {path, stage.links().place_of(path), stage.links().follow(path).end}) {
      restrict(name, &Claims::denied);
    }
  }
  work_out_regions();
}

void FileRules::claim(const std::string& path, bool Claims::* what, std::vector<std::string>& listed) {
  if (!std::exchange(claims_[path].*what, true)) listed.push_back(stage_->real_path(path));
}

void FileRules::claim_automatic_grants(const HostPolicy& policy, const Options& options) {
  const Places& places = stage_->places();
  const auto writable = [&](const std::string& path) {
    claim(path, &Claims::writable, confinement_.readwrite);
  };
  const auto readable = [&](const std::string& path) {
    claim(path, &Claims::readable_by_default, confinement_.system_readable);
  };
  writable("/tmp");
  readable("/usr");
  readable("/etc");
  if (policy.is_on(Switch::dev_tools)) {
    writable(child_of(places.home(), ".npm"));
    readable(child_of(places.home(), ".npmrc"));
  }
  if (!policy.is_on(Switch::workspace)) return;
  writable(places.cwd());
  writable(options.has("workspace-grant cwd") ? child_of(places.workspace(), ".git") : places.workspace());
  if (options.has("workspace-grant cwd")) readable(places.workspace());
}

void FileRules::restrict(const std::string& path, bool Claims::* how) {
  claims_[path].*how = true;
  std::string_view holder = path;
  while (!std::exchange(claims_[std::string(holder)].holds_restriction, true)) holder = parent_of(holder);
}

Access FileRules::access_at(std::string_view path) const {
  std::optional<Access> deepest;
  Access by_default = Access::none;
  for (;; path = parent_of(path)) {
    if (const auto found = claims_.find(path); found != claims_.end()) {
      const Claims& here = found->second;
      if (here.denied) return grant_beats_denial_ ? deepest.value_or(by_default) : Access::none;
      if (!deepest && (here.readonly || here.writable))
        deepest = here.readonly ? Access::read : Access::write;
      if (here.readable_by_default) by_default = Access::read;
    }
    if (path == "/") return deepest.value_or(by_default);
  }
}

void FileRules::work_out_regions() {
  for (const auto& [path, claims] : claims_) {
    // What is spelt through a link is not where the kernel will look, and has no fixture.
    const Fixture* const fixture = stage_->tree().find(path);
    if (fixture == nullptr) continue;
    const Access access = access_at(path);
    const Access around = path == "/" ? Access::none : access_at(parent_of(path));
    const bool begins_region =
        fixture->kind == Fixture::Kind::link
            ? access != Access::none && around == Access::none
            : access != around || (claims.holds_restriction && access == Access::write);
    if (begins_region) confinement_.regions.push_back({stage_->real_path(path), access, around, *fixture});
  }
}

bool FileRules::permits(const Operation& operation) const {
  const auto reaches = [&](const std::string& text, Access needed) {
    const Links::Route route = stage_->links().follow(stage_->places().full_path(text));
    return suffices(access_at(route.end), needed) && std::ranges::none_of(route.links, [&](const auto& link) {
             return access_at(link) == Access::none;
           });
  };
  if (operation.action != Action::rename) {
    return reaches(operation.target, facts_of(operation.action).changes_files ? Access::write : Access::read);
  }
  const auto moved = claims_.find(stage_->places().full_path(operation.target));
  return reaches(operation.target, Access::write) && reaches(operation.destination, Access::write) &&
         (moved == claims_.end() || !moved->second.holds_restriction);
}

}  // namespace sandcheck::real
