#include "model/policy/partition.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace sandcheck::sim {
namespace {

using Entry = std::pair<List, std::string>;

std::set<Entry> entries_in(std::span<const Settings* const> files, std::span<const List> lists) {
  std::set<Entry> entries;
  for (const Settings* file : files) {
    for (const List list : lists) {
      for (const std::string& text : file->entries(list)) entries.emplace(list, text);
    }
  }
  return entries;
}

/// The model has no files or folders, so this only makes probes read well. `.env` is also a common name for
/// Python's folder.
bool looks_like_a_file(std::string_view path) {
  return is_named_like_a_file(path) && !path.ends_with("/.env");
}

class PathClasses {
 public:
  PathClasses(const std::set<Entry>& entries, const model::Site& site)
      : places_(&site.places), automatic_(model::effective_policy({}, {}, site).all_grants()) {
    for (const Entry& entry : entries) {
      const std::string path = places_->full_path(entry.second);
      entries_at_[path].push_back(entry);
      spellings_.try_emplace(path, entry.second);
    }
    spellings_.try_emplace(places_->workspace(), places_->workspace());
    // Automatic grants of one kind under the same entries are treated alike, so one stands for them all.
    std::set<std::pair<model::Rule, std::vector<Entry>>> kinds;
    for (const model::PathRule& grant : automatic_) {
      const bool is_of_workspace = facts_of(grant.rule).setting == Switch::workspace;
      const bool is_apart = is_of_workspace || covers(grant.path, places_->workspace());
      if (is_apart || kinds.emplace(grant.rule, entries_over(grant.path)).second)
        spellings_.try_emplace(grant.path, grant.text);
    }
    std::string elsewhere = "/srv";
    while (spellings_.contains(elsewhere)) elsewhere += "-other";
    spellings_.try_emplace(elsewhere, elsewhere);
  }

  void add_to(std::vector<OperationClass>& classes) const {
    for (const auto& [path, text] : spellings_) {
      const std::string target = target_in(path, text);
      OperationClass& group =
          classes.emplace_back(OperationClass{text, {{Action::read, target}, {Action::write, target}}});
      group.entries = entries_over(path);
      if (granted_by(path, {model::Rule::workspace_grant, model::Rule::repository_grant})) {
        group.switches.push_back(Switch::workspace);
      }
      if (granted_by(path,
                     {model::Rule::dev_tool_cache, model::Rule::dev_tool_config, model::Rule::gh_cache})) {
        group.switches.push_back(Switch::dev_tools);
      }
    }
  }

 private:
  [[nodiscard]] std::vector<Entry> entries_over(std::string_view folder) const {
    std::vector<Entry> entries;
    for (;; folder = parent_of(folder)) {
      if (const auto found = entries_at_.find(folder); found != entries_at_.end())
        entries.insert(entries.end(), found->second.begin(), found->second.end());
      if (folder == parent_of(folder)) return entries;
    }
  }

  [[nodiscard]] std::string target_in(const std::string& path, const std::string& text) const {
    const auto below = spellings_.lower_bound(path + '/');
    const bool is_folder =
        !looks_like_a_file(path) || (below != spellings_.end() && covers(path, below->first));
    if (!is_folder) return text;
    const bool has_separator =
        text.ends_with('/') || (places_->platform() == Platform::windows && text.ends_with('\\'));
    std::string name = "probe.txt";
    while (spellings_.contains(child_of(path, name))) name.insert(0, "another-");
    return text + (has_separator ? "" : "/") + name;
  }

  [[nodiscard]] bool granted_by(std::string_view path, std::initializer_list<model::Rule> rules) const {
    return std::ranges::any_of(automatic_, [&](const model::PathRule& grant) {
      return covers(grant.path, path) && std::ranges::count(rules, grant.rule) > 0;
    });
  }

  const Places* places_;
  std::vector<model::PathRule> automatic_;
  std::map<std::string, std::vector<Entry>, std::less<>> entries_at_;
  std::map<std::string, std::string> spellings_;
};

/// A name or address from each stretch that the patterns divide all hosts into.
std::set<std::string> telling_hosts(const std::vector<model::Host>& patterns) {
  std::set<std::string> named;
  for (const model::Host& pattern : patterns) named.insert(pattern.name);
  const auto fresh_below = [&](const std::string& domain) {
    std::string host = "www." + domain;
    while (named.contains(host)) host.insert(0, "w");
    return host;
  };
  std::set<std::string> hosts{fresh_below("elsewhere.example"), "localhost", fresh_below("local")};
  const auto add_bounds = [&](const model::Host& pattern) {
    if (pattern.block) hosts.insert({pattern.block->first_address(), pattern.block->next_address()});
  };
  for (const model::Host& pattern : patterns) {
    if (pattern.block) {
      add_bounds(pattern);
      for (const model::Host& local : model::local_hosts()) {
        if (matches(pattern, List::allowed_hosts, local)) add_bounds(local);
      }
      if (matches(pattern, List::allowed_hosts, model::Host("127.0.0.1"))) hosts.insert("127.0.0.1");
    } else if (pattern.name.starts_with("*.")) {
      hosts.insert({pattern.name.substr(2), fresh_below(pattern.name.substr(2))});
    } else if (pattern.name != "*") {
      hosts.insert({pattern.name, fresh_below(pattern.name)});
    }
  }
  return hosts;
}

void add_host_classes(std::vector<OperationClass>& classes, const std::set<Entry>& entries) {
  std::vector<model::Host> patterns;
  for (const auto& [list, text] : entries) patterns.emplace_back(text);
  const auto add = [&](OperationClass group, const model::Host& host) {
    auto pattern = patterns.begin();
    for (const Entry& entry : entries) {
      if (matches(*pattern++, entry.first, host)) group.entries.push_back(entry);
    }
    classes.push_back(std::move(group));
  };
  for (const std::string& name : telling_hosts(patterns)) {
    const model::Host host(name);
    OperationClass group{name, {}, {Switch::outbound}};
    if (is_local(host)) group.switches.push_back(Switch::local);
    for (const Caller caller : {Caller::shell, Caller::no_proxy, Caller::builtin}) {
      group.probes.push_back({Action::connect, name, {}, caller});
    }
    add(std::move(group), host);
  }
  for (const auto& [action, key] : {std::pair(Action::git, Switch::git), std::pair(Action::gh, Switch::gh)}) {
    const Operation operation{action};
    add({std::string(word(action)), {operation, {Action::token}}, {key, Switch::outbound}},
        model::Request(operation, model::Site()).host);
  }
}

}  // namespace

std::vector<OperationClass> partition(std::span<const Settings* const> files, const model::Site& site) {
  std::vector<OperationClass> classes;
  PathClasses(entries_in(files, path_lists), site).add_to(classes);
  add_host_classes(classes, entries_in(files, host_lists));
  // What no policy lets a sandboxed server do shows whether the server is sandboxed.
  const Action barred = site.options.has("token-mask always") ? Action::token : Action::git;
  classes.push_back({"servers",
                     {{barred, {}, {}, Caller::mcp}, {barred, {}, {}, Caller::lsp}},
                     {Switch::mcp, Switch::lsp}});
  return classes;
}

Settings narrowed(const Settings& settings, std::span<const OperationClass> classes,
                  const model::Site& site) {
  Settings kept;
  kept.set_malformed(settings.is_malformed());
  for (const Switch key : every<Switch>) kept.set(key, settings.get(key));
  for (const OperationClass& group : classes) {
    for (const auto& [list, text] : group.entries) {
      if (settings.contains(list, text)) kept.add(list, text);
    }
  }
  for (const List list : every<List>) {
    const auto entries = settings.entries(list);
    const auto keep_one = [&](const auto& test) {
      if (const auto one = std::ranges::find_if(entries, test); one != entries.end()) kept.add(list, *one);
    };
    keep_one([&](const std::string& text) { return !kept.contains(list, text); });
    if (settings.is_set(list) && entries.empty()) kept.assign(list, {});
    if (holds_paths(list) && site.options.has("hidden-cwd fails")) {
      keep_one(
          [&](const std::string& text) { return covers(site.places.cwd(), site.places.full_path(text)); });
      keep_one(
          [&](const std::string& text) { return covers(site.places.full_path(text), site.places.cwd()); });
    }
    if (!holds_paths(list) &&
        !(site.options.has("rejected-user-file applied") && site.options.has("rejected-managed applied"))) {
      keep_one(is_rejected_host);
      keep_one(std::not_fn(is_rejected_host));
    }
  }
  return kept;
}

}  // namespace sandcheck::sim
