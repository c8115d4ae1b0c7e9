#include "real-backend/lab/stage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

namespace sandcheck::real {
namespace {

/// Paths that a policy may grant although no step names them.
constexpr std::array<std::string_view, 5> standard_paths{"/tmp", "/usr", "/etc", "~/.npm", "~/.npmrc"};

std::string made_folder(std::string path) {
  std::filesystem::create_directories(path);
  return path;
}

void add_listed_paths(std::vector<std::string_view>& texts, const Settings* settings) {
  if (settings == nullptr) return;
  for (const List list : path_lists) {
    texts.insert(texts.end(), settings->entries(list).begin(), settings->entries(list).end());
  }
}

std::vector<std::string_view> paths_named_by(const Scenario& scenario) {
  std::vector<std::string_view> texts(standard_paths.begin(), standard_paths.end());
  add_listed_paths(texts, scenario.preload.project.get());
  add_listed_paths(texts, scenario.preload.managed.get());
  for (const Line& line : scenario.lines) {
    const Step& step = line.step;
    add_listed_paths(texts, step.loaded.get());
    if ((step.verb == Verb::add && holds_paths(step.list)) || step.verb == Verb::link)
      texts.push_back(step.text);
    if (step.verb != Verb::operate || !touches_files(step.operation.action)) continue;
    texts.push_back(step.operation.target);
    if (step.operation.action == Action::rename) texts.push_back(step.operation.destination);
  }
  return texts;
}

Environment user_environment(const Lab& lab, const std::string& home) {
  return {{"PATH", search_path()},
          {"HOME", home},
          {"LC_ALL", "C"},
          {"GH_TOKEN", lab.token()},
          {"GH_CONFIG_DIR", lab.gh_folder()},
          {"GH_NO_UPDATE_NOTIFIER", "1"},
          {"SSL_CERT_FILE", lab.ca_certificate()},
          {"SSL_CERT_DIR", home},
          {"GIT_SSL_CAINFO", lab.ca_certificate()},
          {"GIT_SSL_CAPATH", home},
          {"GIT_TERMINAL_PROMPT", "0"},
          {"GIT_CONFIG_NOSYSTEM", "1"},
          {"GIT_CONFIG_COUNT", "1"},
          {"GIT_CONFIG_KEY_0", "credential.helper"},
          {"GIT_CONFIG_VALUE_0",
           fmt::format("!f() {{ test $1 != get || /bin/cat {}; }}; f", shell_line({lab.credential_file()}))}};
}

}  // namespace

Stage::Stage(Lab& lab, unsigned number)
    : lab_(&lab),
      number_(number),
      private_folder_(made_folder(fmt::format("{}/{}/own", lab.folder(), number))),
      tree_(fmt::format("{}/{}/root", lab.folder(), number)),
      environment_(user_environment(lab, made_folder(private_folder_ + "/user"))) {}

void Stage::set_for(const Scenario& scenario, bool from_scratch) {
  if (from_scratch) tree_.clear();
  for (const auto& [place, target] : links_.all()) tree_.remove(place);
  links_ = {};
  places_ = Places(scenario.header);
  for (const Line& line : scenario.lines) {
    if (line.step.verb != Verb::link) continue;
    links_.add(places_.full_path(line.step.text), places_.full_path(line.step.operation.target));
  }

  const std::array folders{links_.follow(places_.home()).end, links_.follow(places_.cwd()).end,
                           links_.follow(child_of(places_.workspace(), ".git")).end,
                           links_.follow(places_.workspace()).end};
  std::vector<std::string> paths(folders.begin(), folders.end());
  for (const std::string_view text : paths_named_by(scenario)) {
    paths.push_back(links_.follow(places_.full_path(text)).end);
  }
  for (const auto& [place, target] : links_.all()) paths.push_back(place);
  std::ranges::sort(paths);

  for (const std::string& path : paths) {
    if (const auto link = links_.all().find(path); link != links_.all().end()) {
      tree_.make_link(path, link->second);
      continue;
    }
    const auto holds_something = [&] {
      const auto next = std::ranges::lower_bound(paths, path + '/');
      return (next != paths.end() && covers(path, *next)) || std::ranges::count(folders, path) > 0;
    };
    if (is_named_like_a_file(path) && !holds_something()) {
      tree_.make_file(path);
    } else {
      tree_.make_folder(path);
    }
  }
}

std::vector<std::string> Stage::command_line(const ProbeCommand& command) const {
  std::vector<std::string> line = command.arguments();
  line.insert(line.begin(), lab_->probe_program());
  return line;
}

}  // namespace sandcheck::real
