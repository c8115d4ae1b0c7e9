#include "real-backend/lab/stage.hpp"

#include <fmt/format.h>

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
  for (const auto& [place, target] : links().all()) tree_.remove(place);
  operations_.clear();
  for (const Line& line : scenario.lines) {
    if (line.step.verb == Verb::operate) operations_.push_back(line.step.operation);
  }
  fixtures_ = Fixtures(scenario);
  fixtures_.add(places().home(), true);
  fixtures_.add(child_of(places().workspace(), ".git"), true);
  for (const std::string_view path : standard_paths) fixtures_.add(path);
  // The lab's rename is an exchange, so its destination must exist.
  for (const Line& line : scenario.lines) {
    if (!line.step.operation.destination.empty()) fixtures_.add(line.step.operation.destination);
  }
  for (const auto& [path, is_folder] : fixtures_.all())
    is_folder ? tree_.make_folder(path) : tree_.make_file(path);
  for (const auto& [place, target] : links().all()) tree_.make_link(place, target);
  for (const std::string& path : links().missing()) tree_.remove(links().follow(path).end);
}

std::vector<std::string> Stage::command_line(const ProbeCommand& command) const {
  std::vector<std::string> line = command.arguments();
  line.insert(line.begin(), lab_->probe_program());
  return line;
}

}  // namespace sandcheck::real
