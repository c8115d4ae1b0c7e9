#include "real-backend/backends/copilot/workstation.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/json.hpp>
#include <filesystem>
#include <sstream>

#include "real-backend/backends/reference/enforcers/mxc.hpp"
#include "scenarios/settings/settings_file.hpp"

namespace sandcheck::real {
namespace {

namespace fs = std::filesystem;

// Every sandbox of Copilot's can read /etc, so what we keep there needs no grant that a user would not have.
constexpr const char* kit_in_etc = "/etc/sandcheck/kit";
constexpr const char* programs_in_etc = "/etc/sandcheck/bin";

constexpr const char* enter_workstation = R"(
mount --rbind /etc "$1/.host" && mount --bind "$2" "$1/sandcheck/kit" && mount --rbind "$1" /etc || exit
PATH=$3
shift 3
setsid --ctty --wait "$@"
exit)";

// A command may always write the folder of its session's files.
constexpr const char* recording_probe = R"(#!/bin/sh
copy=$COPILOT_HOME/session-state/$COPILOT_AGENT_SESSION_ID/files/probe
/etc/sandcheck/kit/probe "$@" >"$copy" 2>&1
status=$?
cat "$copy" >&2
echo $status >"$copy-status"
exit $status
)";

std::string needed_program(std::string_view name) {
  if (const auto path = find_program(name, mxc_search_path())) return *path;
  throw CannotStage(fmt::format("Copilot's sandbox needs `{}`, which is not on PATH", name));
}

/// The first of each name, as a search of PATH would find it.
void link_programs(const fs::path& into) {
  std::istringstream folders(mxc_search_path());
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::error_code skipped;
    for (const fs::path& program : fs::directory_iterator(folder, skipped)) {
      fs::create_symlink(fs::absolute(program), into / program.filename(), skipped);
    }
  }
}

}  // namespace

Workstation::Workstation(Stage& stage, std::string copilot, std::string model_url)
    : stage_(&stage),
      copilot_(std::move(copilot)),
      model_url_(std::move(model_url)),
      etc_(stage.private_folder() + "/etc"),
      copilot_home_(stage.private_folder() + "/copilot"),
      bubblewrap_(needed_program("bwrap")) {}

/// Links to the host's /etc, which a launch mounts at `.host`. Unlike an overlay, that needs no privilege and
/// keeps the lab's own mounts.
void Workstation::make_own_etc() const {
  const fs::path etc = etc_;
  for (const char* folder : {".host", "github-copilot", "sandcheck/kit", "sandcheck/bin"}) {
    fs::create_directories(etc / folder);
  }
  for (const fs::directory_entry& entry : fs::directory_iterator("/etc")) {
    const fs::path name = entry.path().filename();
    if (fs::exists(etc / name)) continue;
    fs::create_symlink(entry.is_symlink() ? fs::read_symlink(entry) : ".host" / name, etc / name);
  }
  write_file(etc / "sandcheck/bin/probe", recording_probe, 0755);
  link_programs(etc / "sandcheck/bin");
}

void Workstation::reset() const {
  stage_->lab().network();  // Copilot does not start without the certificate that its environment names
  if (!fs::exists(etc_)) make_own_etc();
  fs::remove_all(copilot_home_);
  fs::create_directories(copilot_home_);
  save_settings({});
  write_managed_file({});
  set_bubblewrap(true);
  make_project();
}

void Workstation::make_project() const {
  const Places& places = stage_->places();
  FixtureTree& tree = stage_->tree();
  const auto provide = [&](const std::string& folder, std::string_view name, std::string_view text) {
    const std::string path = child_of(folder, name);
    if (tree.find(path) != nullptr) return;
    tree.make_file(path);
    write_file(tree.real_path(path), text);
  };
  // The model has the worst case of the dev-tool grants, which is that of an npm project.
  provide(places.cwd(), "package.json", "{}\n");
  // Copilot takes the repository for the workspace.
  const std::string repository = child_of(places.workspace(), ".git");
  if (places.cwd() == places.workspace()) return;
  provide(repository, "HEAD", "ref: refs/heads/main\n");
  for (const char* folder : {"objects", "refs"}) tree.make_folder(child_of(repository, folder));
}

Settings Workstation::saved_settings() const {
  return read_settings(copilot_home_ + "/settings.json", Side::project).settings;
}

void Workstation::save_settings(const Settings& settings) const {
  boost::json::object file = boost::json::parse(settings_json(settings)).as_object();
  file["banner"] = "never";
  file["showTipsOnStartup"] = false;
  write_file(copilot_home_ + "/settings.json", boost::json::serialize(file));
}

void Workstation::write_managed_file(std::string_view text) const {
  const std::string path = etc_ + "/github-copilot/managed-settings.json";
  fs::remove(path);
  if (!text.empty()) write_file(path, text);
}

void Workstation::set_bubblewrap(bool installed) const {
  const std::string link = etc_ + "/sandcheck/bin/bwrap";
  fs::remove(link);
  if (installed) fs::create_symlink(bubblewrap_, link);
}

Invocation Workstation::launch(const std::vector<std::string>& flags) const {
  Invocation invocation = command(flags);
  invocation.arguments.insert(
      invocation.arguments.begin(),
      {needed_program("unshare"), "--mount", "--pid", "--fork", "--kill-child", "--mount-proc", "/bin/sh",
       "-c", enter_workstation, "sh", etc_, stage_->lab().kit(), programs_in_etc});
  return invocation;
}

Invocation Workstation::command(const std::vector<std::string>& flags) const {
  const Lab& lab = stage_->lab();
  Invocation invocation{.arguments = {copilot_},
                        .environment = {{"PATH", mxc_search_path()},
                                        {"TERM", "xterm-256color"},
                                        {"SHELL", needed_program("bash")},
                                        {"HOME", stage_->real_path(stage_->places().home())},
                                        {"TMPDIR", stage_->real_path("/tmp")},
                                        {"XDG_CACHE_HOME", lab.folder() + "/copilot-cache"},
                                        {"COPILOT_HOME", copilot_home_},
                                        {"COPILOT_OFFLINE", "true"},
                                        {"COPILOT_AUTO_UPDATE", "false"},
                                        {"COPILOT_ALLOW_ALL", "true"},
                                        {"COPILOT_MODEL", "scripted"},
                                        {"COPILOT_PROVIDER_BASE_URL", model_url_},
                                        {"COPILOT_PROVIDER_MAX_PROMPT_TOKENS", "10000000"},
                                        {"COPILOT_PROVIDER_MAX_OUTPUT_TOKENS", "1000"}},
                        .folder = stage_->real_path(stage_->places().cwd())};
  invocation.arguments.insert(invocation.arguments.end(), flags.begin(), flags.end());
  for (const auto& [name, value] : stage_->ambient_environment()) {
    invocation.environment.try_emplace(name, boost::replace_all_copy(value, lab.kit(), kit_in_etc));
  }
  return invocation;
}

std::string Workstation::probe_line(const ProbeCommand& command) {
  return "probe " + shell_line(command.arguments());
}

Finished Workstation::take_probe_output(const std::string& session_id) const {
  const std::string copy = fmt::format("{}/session-state/{}/files/probe", copilot_home_, session_id);
  if (!fs::exists(copy + "-status")) return {};
  Finished finished{.status = std::stoi(read_file(copy + "-status")), .output = read_file(copy)};
  fs::remove(copy + "-status");
  return finished;
}

}  // namespace sandcheck::real
