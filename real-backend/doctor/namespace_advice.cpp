#include "real-backend/doctor/namespace_advice.hpp"

#include <array>
#include <fstream>
#include <string_view>

namespace sandcheck::real {
namespace {

struct KernelSetting {
  std::string_view file;
  std::string_view forbidding_value;
  std::string_view remedy;
};

constexpr std::array<KernelSetting, 3> namespace_settings{{
    {"kernel/apparmor_restrict_unprivileged_userns", "1",
     "AppArmor restricts them, as on Ubuntu 24.04: give sandcheck a profile with `userns,`, or run\n"
     "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`."},
    {"kernel/unprivileged_userns_clone", "0", "Run `sudo sysctl kernel.unprivileged_userns_clone=1`."},
    {"user/max_user_namespaces", "0", "Run `sudo sysctl user.max_user_namespaces=15000`."},
}};

constexpr std::string_view ubuntu_advice =
    "On Ubuntu 24.04, also as a container's host, run\n`sudo sysctl "
    "kernel.apparmor_restrict_unprivileged_userns=0`.";
constexpr std::string_view container_advice =
    "\nIn a container, start it with `--security-opt seccomp=unconfined\n"
    "--security-opt apparmor=unconfined --security-opt systempaths=unconfined`.\n"
    "Where user namespaces must stay off, `--backend landlock` replays file scenarios.";

}  // namespace

std::string namespace_remedy(const std::string& root) {
  for (const KernelSetting& setting : namespace_settings) {
    std::string value;
    std::ifstream((root + "/proc/sys/").append(setting.file)) >> value;
    if (value == setting.forbidding_value) return std::string(setting.remedy).append(container_advice);
  }
  return std::string(ubuntu_advice).append(container_advice);
}

}  // namespace sandcheck::real
