#include "real-backend/lab/lab.hpp"

#include <fmt/format.h>
#include <sys/mount.h>
#include <sys/random.h>
#include <unistd.h>

#include <fcntl.h>
#include <filesystem>

#include "model/vocabulary/places.hpp"
#include "real-backend/lab/loopback.hpp"
#include "real-backend/lab/network.hpp"
#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {

std::string_view probe_image();

namespace {

void set_read_only(const std::string& path, bool read_only, unsigned flags = 0) {
  mount_attr change{};
  (read_only ? change.attr_set : change.attr_clr) = MOUNT_ATTR_RDONLY;
  if (mount_setattr(AT_FDCWD, path.c_str(), flags, &change, sizeof change) == 0) return;
  throw CannotStage(fmt::format("the lab cannot protect real files at {}, which takes Linux 5.12 ({})", path,
                                std::generic_category().message(errno)));
}

bool holds_users_home(const std::string& folder) {
  const char* const home = std::getenv("HOME");
  return covers(folder, std::filesystem::weakly_canonical(home != nullptr ? home : "/").string());
}

void replace_system_file(const std::string& path, const std::string& ours, std::string_view text) {
  write_file(ours, text);
  if (access(path.c_str(), F_OK) != 0) return;
  checked(mount(ours.c_str(), path.c_str(), nullptr, MS_BIND, nullptr), "cannot cover " + path);
}

}  // namespace

Lab::Lab(std::string folder, std::string obstacle)
    : folder_(std::move(folder)),
      obstacle_(std::move(obstacle)),
      kit_(folder_ + "/kit"),
      token_("gho_synthetic" + random_digits(27)) {
  std::filesystem::create_directory(kit_);
  write_file(probe_program(), probe_image(), 0755);

  std::filesystem::create_directory(gh_folder());
  write_file(credential_file(), fmt::format("username={}\npassword={}\n", token_user, token_));
  write_file(gh_folder() + "/config.yml", "version: \"1\"\n");
  write_file(gh_folder() + "/hosts.yml",
             fmt::format("{}:\n  user: lab\n  oauth_token: {}\n", git_host, token_));

  if (!has_namespaces()) return;
  raise_loopback();
  replace_system_file("/etc/hosts", hosts_file(), hosts_with_github_at(github_address));
  // A resolver behind a Unix socket could carry a name out of the lab.
  replace_system_file("/etc/nsswitch.conf", folder_ + "/nsswitch.conf",
                      "passwd: files\ngroup: files\nhosts: files\n");
}

Lab::~Lab() = default;

void Lab::require_namespaces() const {
  if (!has_namespaces()) throw CannotStage(obstacle_);
}

void Lab::protect_real_files(bool spare_working_directory) const {
  require_namespaces();
  const std::string here = std::filesystem::current_path();
  const bool spares = spare_working_directory && !holds_users_home(here) && access(here.c_str(), W_OK) == 0;
  if (spares) {
    checked(mount(here.c_str(), here.c_str(), nullptr, MS_BIND | MS_REC, nullptr), here);
    std::filesystem::current_path(here);
  }
  set_read_only("/", true, AT_RECURSIVE);
  if (spares) set_read_only(here, false);
  // A sandbox of the agent's own writes its user ids to /proc.
  for (const std::string& ours : {folder_, std::string("/proc")}) set_read_only(ours, false);
  if (!covers("/dev/shm", folder_) && !covers("/dev/shm", here))
    mount("lab", "/dev/shm", "tmpfs", MS_NOSUID | MS_NODEV, nullptr);
}

Network& Lab::network() {
  require_namespaces();
  const std::scoped_lock lock(mutex_);
  if (!network_) network_ = std::make_unique<Network>(*this);
  return *network_;
}

std::string random_digits(std::size_t count) {
  std::string digits(count, '\0');
  checked(getrandom(digits.data(), digits.size(), 0), "cannot get random bytes");
  for (char& digit : digits)
    digit = std::string_view("0123456789abcdef")[static_cast<unsigned char>(digit) % 16];
  return digits;
}

}  // namespace sandcheck::real
