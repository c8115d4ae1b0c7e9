#include "real-backend/lab/lab.hpp"

#include <fmt/format.h>
#include <sys/mount.h>
#include <sys/random.h>
#include <unistd.h>

#include <filesystem>

#include "real-backend/lab/loopback.hpp"
#include "real-backend/lab/network.hpp"
#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {

std::string_view probe_image();

namespace {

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
