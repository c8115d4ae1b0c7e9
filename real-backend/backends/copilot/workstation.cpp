#include "real-backend/backends/copilot/workstation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <sstream>

#include "real-backend/backends/copilot/installation.hpp"
#include "real-backend/backends/copilot/project.hpp"
#include "real-backend/backends/copilot/saved_settings.hpp"
#include "real-backend/backends/reference/enforcers/mxc.hpp"

namespace sandcheck::real {
namespace {

namespace fs = std::filesystem;

// If the real /tmp has the lock folders of pnpm, Copilot starts no sandbox unless it can write there.
constexpr const char* enter_workstation = R"(
mount --rbind /etc "$1/.host" && mount --bind "$2" "$1/sandcheck/kit" && mount --rbind "$1" /etc || exit
for locks in /tmp/pnpm-*-locks-*; do [ ! -d "$locks" ] || mount -t tmpfs lab "$locks"; done
PATH=/etc/sandcheck/bin
notice=$3
shift 3
setsid --ctty --wait "$@"
printf '\n%s\n' "$notice"
exec sleep infinity)";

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

bool calls_on(const Stage& stage, Caller caller) {
  return std::ranges::count(stage.operations(), caller, &Operation::caller) > 0;
}

}  // namespace

Workstation::Workstation(Stage& stage, const std::string& copilot, std::string model_url)
    : stage_(&stage),
      copilot_(native_copilot(copilot)),
      model_url_(std::move(model_url)),
      etc_(stage.private_folder() + "/etc"),
      copilot_home_(stage.private_folder() + "/copilot"),
      bubblewrap_(needed_program("bwrap")),
      kit_(etc_ + "/sandcheck") {}

/// Links to the host's /etc, which a launch mounts at `.host`. Unlike an overlay, that needs no privilege and
/// keeps the lab's own mounts.
void Workstation::make_own_etc() const {
  const fs::path etc = etc_;
  for (const char* folder : {".host", "github-copilot"}) fs::create_directories(etc / folder);
  for (const fs::directory_entry& entry : fs::directory_iterator("/etc")) {
    const fs::path name = entry.path().filename();
    if (fs::exists(etc / name)) continue;
    fs::create_symlink(entry.is_symlink() ? fs::read_symlink(entry) : ".host" / name, etc / name);
  }
  link_programs(etc / "sandcheck/bin");
}

void Workstation::reset() const {
  stage_->lab().network();  // Copilot does not start without the certificate that its environment names
  if (!fs::exists(etc_ + "/.host")) make_own_etc();
  fs::remove_all(copilot_home_);
  fs::create_directories(copilot_home_);
  save_settings({});
  write_managed_file({});
  set_bubblewrap(true);
  furnish_project(*stage_);
  // A server is started anew at each change of the sandbox, which is too dear for one that is never called.
  if (calls_on(*stage_, Caller::mcp))
    write_file(copilot_home_ + "/mcp-config.json", ProbeKit::mcp_configuration());
  if (calls_on(*stage_, Caller::lsp))
    write_file(copilot_home_ + "/lsp-config.json", ProbeKit::lsp_configuration());
}

bool Workstation::is_in_offline_mode() const {
  return std::ranges::none_of(stage_->operations(), [](const Operation& operation) {
    return operation.caller == Caller::builtin && operation.action == Action::connect;
  });
}

Settings Workstation::saved_settings() const {
  return settings_in_saved_file(read_file(copilot_home_ + "/settings.json"));
}

void Workstation::save_settings(const Settings& settings) const {
  write_file(copilot_home_ + "/settings.json", saved_file_with(settings));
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

std::set<std::string> Workstation::conversations() const {
  std::set<std::string> ids;
  for (const fs::path& folder : fs::directory_iterator(copilot_home_ + "/session-state")) {
    if (std::string id = folder.filename(); !id.starts_with('.')) ids.insert(std::move(id));
  }
  return ids;
}

std::size_t Workstation::managed_readings() const {
  constexpr std::string_view phrase = "[managedSettings] effective policy resolved";
  std::size_t count = 0;
  for (const fs::directory_entry& file : fs::directory_iterator(copilot_home_ + "/logs")) {
    const std::string log = file.is_regular_file() ? read_file(file.path()) : "";
    for (std::size_t at = log.find(phrase); at != std::string::npos; at = log.find(phrase, at + 1)) ++count;
  }
  return count;
}

std::string Workstation::source_file() const {
  std::string path = stage_->real_path("/tmp/source.lab");
  write_file(path, "probe\n");
  return path;
}

Invocation Workstation::launch(const std::vector<std::string>& flags) const {
  Invocation invocation = command(flags);
  invocation.arguments.insert(
      invocation.arguments.begin(),
      {needed_program("unshare"), "--mount", "--pid", "--fork", "--kill-child", "--mount-proc", "/bin/sh",
       "-c", enter_workstation, "sh", etc_, stage_->lab().kit(), std::string(exit_notice)});
  return invocation;
}

Invocation Workstation::command(const std::vector<std::string>& flags) const {
  const Lab& lab = stage_->lab();
  const std::string cache = lab.folder() + "/copilot-cache";
  Invocation invocation{.arguments = {copilot_},
                        .environment = {{"PATH", mxc_search_path()},
                                        {"TERM", "xterm-256color"},
                                        {"SHELL", needed_program("bash")},
                                        {"HOME", stage_->real_path(stage_->places().home())},
                                        {"TMPDIR", stage_->real_path("/tmp")},
                                        {"NODE_OPTIONS", "--max-semi-space-size=64"},
                                        {"NODE_COMPILE_CACHE", cache + "/compiled"},
                                        {"COPILOT_CACHE_HOME", cache},
                                        {"COPILOT_PKG_CACHE_HOME", cache},
                                        {"COPILOT_HOME", copilot_home_},
                                        {"COPILOT_MASCOT_BLINK", "0"},
                                        {"COPILOT_AUTO_UPDATE", "false"},
                                        {"COPILOT_ALLOW_ALL", "true"},
                                        {"COPILOT_MODEL", "scripted"},
                                        {"COPILOT_PROVIDER_BASE_URL", model_url_},
                                        {"COPILOT_PROVIDER_MAX_PROMPT_TOKENS", "10000000"},
                                        {"COPILOT_PROVIDER_MAX_OUTPUT_TOKENS", "1000"}},
                        .folder = stage_->real_path(stage_->places().cwd())};
  if (is_in_offline_mode()) invocation.environment["COPILOT_OFFLINE"] = "true";
  invocation.arguments.insert(invocation.arguments.end(), flags.begin(), flags.end());
  for (const auto& [name, value] : stage_->ambient_environment()) {
    invocation.environment.try_emplace(
        name, boost::replace_all_copy(value, lab.kit(), fmt::format("{}/kit", kit_in_etc)));
  }
  return invocation;
}

}  // namespace sandcheck::real
