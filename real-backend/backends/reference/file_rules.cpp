#include "real-backend/backends/reference/file_rules.hpp"

#include <algorithm>

#include "model/profiles/automatic_grants.hpp"

namespace sandcheck::real {

FileRules::FileRules(const HostPolicy& policy, Caller caller, const Options& options, const Stage& stage)
    : stage_(&stage), options_(options), caller_(caller) {
  const Places& places = stage.places();
  claim_automatic_grants(policy);
  for (const std::string& text : policy.entries(List::readwrite))
    grant(places.full_path(text), &Claims::writable);
  for (const std::string& text : policy.entries(List::readonly))
    grant(places.full_path(text), &Claims::readonly);
  for (const std::string& text : policy.entries(List::denied)) {
    const std::string path = places.full_path(text);
    confinement_.denied.push_back(stage.real_path(path));
    for (const std::string& name : {path, stage.links().place_of(path), stage.links().follow(path).end}) {
      restrict(name, &Claims::denied);
    }
  }
  std::erase_if(linked_grants_, [&](const auto& grant) { return is_denial(grant.second); });
  work_out_regions();
  add_linked_regions();
}

void FileRules::grant(const std::string& path, bool Claims::* what) {
  if (stage_->links().is_missing(path)) return;
  const std::string end = stage_->links().follow(path).end;
  std::vector<std::string>& readable =
      what == &Claims::readonly ? confinement_.readonly : confinement_.system_readable;
  if (stage_->tree().find(end) != nullptr)
    (what == &Claims::writable ? confinement_.readwrite : readable).push_back(stage_->real_path(path));
  if (end != path && options_.has("linked-grant followed")) {
    linked_grants_[path] = end;
    if (what != &Claims::writable) claims_[end].readonly_by_link = true;
  } else if (what == &Claims::readonly) {
    restrict(path, what);
  } else {
    claims_[path].*what = true;
  }
}

std::string FileRules::as_mounted(const std::string& folder) const {
  return options_.has("linked-grant followed") ? stage_->links().follow(folder).end : folder;
}

void FileRules::claim_automatic_grants(const HostPolicy& policy) {
  const Places& places = stage_->places();
  const bool by_caller = options_.has("tool-paths by-caller");
  static const std::vector<AutomaticGrant> table = automatic_grants(Platform::linux_os);
  for (const AutomaticGrant& row : table) {
    if (is_for_tools(row.kind) && !policy.is_on(Switch::dev_tools)) continue;
    if (by_caller && row.kind == GrantKind::gh_cache && !is_shell(caller_)) continue;
    const bool writes =
        is_writable(row.kind) && (!by_caller || !is_for_tools(row.kind) || is_spawned(caller_));
    for (const std::string_view text : row.paths) {
      const std::string path = places.full_path(text);
      grant(path, writes ? &Claims::writable : &Claims::readable_by_default);
      claims_[path].for_tools = is_for_tools(row.kind);
    }
  }
  if (!policy.is_on(Switch::workspace)) return;
  const std::string cwd = as_mounted(places.cwd());
  const std::string workspace = as_mounted(places.workspace());
  grant(cwd, &Claims::writable);
  if (options_.has("workspace-grant whole")) {
    if (cwd != workspace) grant(workspace, &Claims::writable);
  } else if (cwd != workspace) {
    grant(child_of(workspace, ".git"), &Claims::writable);
    repository_ = workspace;
    grant(workspace, by_caller && caller_ == Caller::lsp ? &Claims::writable : &Claims::readable_by_default);
  } else if (options_.has("git-grant always")) {
    grant(child_of(workspace, ".git"), &Claims::writable);
  }
}

void FileRules::restrict(const std::string& path, bool Claims::* how) {
  claims_[path].*how = true;
  if (options_.has("renamed-parent allowed")) return;
  std::string_view holder = path;
  while (!std::exchange(claims_[std::string(holder)].holds_restriction, true)) holder = parent_of(holder);
}

std::optional<Access> FileRules::decided_by(const Claims& here, std::string_view path, bool is_capped) const {
  const bool yields = options_.has("readable-grants fill-gaps") || (here.writable && path == repository_);
  if (here.readonly || (here.readable_by_default && !yields)) return Access::read;
  if (!here.writable) return std::nullopt;
  return is_capped ? Access::read : Access::write;
}

Access FileRules::access_at(std::string_view path) const {
  const bool grant_beats_denial = options_.has("grant-in-deny granted") ||
                                  (options_.has("grant-in-deny commands") && is_spawned(caller_));
  std::optional<Access> deepest;
  Access by_default = Access::none;
  bool passed_readonly_link = false;
  for (;; path = parent_of(path)) {
    if (const auto found = claims_.find(path); found != claims_.end()) {
      const Claims& here = found->second;
      if (here.denied) return grant_beats_denial ? deepest.value_or(by_default) : Access::none;
      passed_readonly_link = here.readonly_by_link || (passed_readonly_link && !is_spawned(caller_));
      if (!deepest) deepest = decided_by(here, path, passed_readonly_link);
      if (here.readable_by_default) by_default = Access::read;
    }
    if (path == "/") return deepest.value_or(by_default);
  }
}

bool FileRules::is_denial(std::string_view path) const {
  const auto found = claims_.find(path);
  return found != claims_.end() && found->second.denied;
}

bool FileRules::is_under_denial(std::string_view path) const {
  return is_denial(path) || (path != "/" && is_under_denial(parent_of(path)));
}

bool FileRules::is_tool_path(std::string_view path) const {
  const auto found = claims_.find(path);
  if (found != claims_.end() && found->second.readonly) return false;
  if (found != claims_.end() && found->second.readable_by_default) return found->second.for_tools;
  return path != "/" && is_tool_path(parent_of(path));
}

bool FileRules::has_mount_in(std::string_view folder) const {
  return std::ranges::any_of(
             claims_,
             [&](const auto& claim) { return covers(folder, claim.first) && claim.second.is_mounted(); }) ||
         std::ranges::any_of(linked_grants_, [&](const auto& grant) { return covers(folder, grant.first); });
}

std::optional<std::string_view> FileRules::mount_with(std::string_view folder) const {
  if (access_at(folder) == Access::none && !has_mount_in(folder)) return std::nullopt;
  for (; folder != "/"; folder = parent_of(folder)) {
    if (const auto found = claims_.find(folder); found != claims_.end() && found->second.is_mounted()) break;
  }
  return folder;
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

void FileRules::add_linked_regions() {
  for (const auto& [path, end] : linked_grants_) {
    const Fixture* const fixture = stage_->tree().find(end);
    if (fixture == nullptr) continue;
    const Claims& there = claims_[end];
    const bool is_readonly = there.readonly_by_link || there.readonly || there.readable_by_default;
    confinement_.regions.push_back({stage_->real_path(path), is_readonly ? Access::read : Access::write,
                                    Access::none, *fixture, stage_->real_path(end)});
  }
}

bool FileRules::can_start() const {
  for (const auto& [path, end] : linked_grants_) {
    if (access_at(parent_of(stage_->links().follow(path).links.front())) != Access::none) return false;
  }
  const std::string cwd = as_mounted(stage_->places().cwd());
  return options_.has("hidden-cwd runs") || mount_with(cwd).has_value();
}

bool FileRules::permits(const Operation& operation) const {
  const auto reaches = [&](const std::string& text, Access needed) {
    const Links::Route route = stage_->links().follow(stage_->places().full_path(text));
    const auto is_hidden = [&](const std::string& link) { return access_at(link) == Access::none; };
    return suffices(access_at(route.end), needed) &&
           (options_.has("linked-grant followed") || std::ranges::none_of(route.links, is_hidden));
  };
  const std::string path = stage_->places().full_path(operation.target);
  if (operation.action == Action::erase && is_named_like_a_file(path) &&
      access_at(parent_of(stage_->links().follow(path).end)) != Access::write)
    return false;
  if (operation.action != Action::rename) {
    return reaches(operation.target, facts_of(operation.action).changes_files ? Access::write : Access::read);
  }
  const auto moved = claims_.find(path);
  return reaches(operation.target, Access::write) && reaches(operation.destination, Access::write) &&
         (moved == claims_.end() || !moved->second.holds_restriction);
}

}  // namespace sandcheck::real
