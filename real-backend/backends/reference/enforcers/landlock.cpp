#include "real-backend/backends/reference/enforcers/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <future>

namespace sandcheck::real {
namespace {

// Debian 12's headers end at version 2 of the ABI.
constexpr int first_abi_with_truncate = 3;
constexpr std::uint64_t truncate_right = 1ULL << 14U;

constexpr std::uint64_t all_rights = (truncate_right << 1U) - 1;
constexpr std::uint64_t read_rights =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
/// The kernel rejects any other right on what is not a folder.
constexpr std::uint64_t rights_of_files = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                                          LANDLOCK_ACCESS_FS_WRITE_FILE | truncate_right;

class Ruleset {
 public:
  Ruleset() {
    const landlock_ruleset_attr handled{.handled_access_fs = all_rights};
    rules_ =
        Descriptor(checked(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0), "Landlock"));
  }

  void grant(const std::string& path, Access access) {
    const Descriptor place(checked(open(path.c_str(), O_PATH | O_CLOEXEC), path));
    const std::uint64_t possible = std::filesystem::is_directory(path) ? all_rights : rights_of_files;
    const landlock_path_beneath_attr rule{
        .allowed_access = possible & (access == Access::write ? all_rights : read_rights),
        .parent_fd = place.get()};
    checked(syscall(SYS_landlock_add_rule, rules_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0), path);
  }

  /// A ruleset binds one thread and its children for good, so each command gets a thread of its own.
  [[nodiscard]] Finished run(const Invocation& invocation) const {
    return std::async(std::launch::async,
                      [&] {
                        checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot give up new privileges");
                        checked(syscall(SYS_landlock_restrict_self, rules_.get(), 0),
                                "cannot enforce a Landlock ruleset");
                        return run_program(invocation, std::chrono::seconds(30));
                      })
        .get();
  }

 private:
  Descriptor rules_;
};

Access access_in(const std::vector<Region>& regions, std::string_view path) {
  Access access = Access::none;
  for (const Region& region : regions) {
    if (covers(region.path, path)) access = region.access;
  }
  return access;
}

class Landlock final : public Enforcer {
 public:
  explicit Landlock(Stage& stage) : stage_(&stage) {}

  [[nodiscard]] std::string program() const override { return stage_->lab().probe_program(); }

  Finished run(const Confinement& confinement, const ProbeCommand& command) override {
    require_expressible(confinement, command);
    Ruleset rules;
    rules.grant(stage_->lab().kit(), Access::read);
    rules.grant("/dev/null", Access::write);
    if (command.starts_programs()) {
      for (const char* path : {"/usr", "/etc", "/bin", "/sbin", "/lib", "/lib64", "/dev/urandom"}) {
        if (std::filesystem::exists(path)) rules.grant(path, Access::read);
      }
    }
    for (const Region& region : confinement.files.regions) {
      // A rule on a link would be one on its target.
      if (region.fixture.kind != Fixture::Kind::link) rules.grant(region.path, region.access);
    }
    Environment environment = confinement.environment;
    // Landlock cannot hide a folder, and gh gives up on one of its own that it may not read.
    if (environment.contains("GH_TOKEN")) environment["GH_CONFIG_DIR"] = stage_->lab().kit();
    return rules.run({stage_->command_line(command), environment, "/"});
  }

 private:
  void require_expressible(const Confinement& confinement, const ProbeCommand& command) const {
    const std::vector<Region>& regions = confinement.files.regions;
    for (const Region& region : regions) {
      if (!region.source.empty())
        throw CannotStage("Landlock cannot open a place under one name and keep it shut under another");
      if (suffices(region.around, region.access)) {
        throw CannotStage(
            "Landlock's rights only add up, so it cannot deny or protect a part of a granted folder");
      }
    }
    if (command.action == Action::stat) throw CannotStage("Landlock does not control `stat`");
    if (command.uses_network() && confinement.network.reach != Reach::everything) {
      throw CannotStage(
          "Landlock tells connections apart by port alone, so it cannot close the network or filter hosts");
    }
    if (command.uses_network() && command.starts_programs() && command.ignores_proxy) {
      throw CannotStage(
          "without a hosts file of its own, a program that ignores the proxy gets no credentials");
    }
    if (command.is_task || facts_of(command.action).operands != Operands::path) return;
    const std::string path = command.target.substr(stage_->real_path("/").size());
    for (const std::string& link : stage_->links().follow(path).links) {
      if (access_in(regions, stage_->real_path(link)) == Access::none) {
        throw CannotStage("Landlock judges only where a link leads, so it cannot deny the link itself");
      }
    }
  }

  Stage* stage_;
};

}  // namespace

std::unique_ptr<Enforcer> landlock_enforcer(Stage& stage) { return std::make_unique<Landlock>(stage); }

int landlock_version() {
  const long version = syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (version < 0) {
    if (errno == EOPNOTSUPP) throw CannotStage("this kernel has Landlock, but was booted without it");
    throw CannotStage("this kernel has no Landlock, or a container's seccomp filter hides it");
  }
  if (version < first_abi_with_truncate)
    throw CannotStage("before Linux 6.2, Landlock lets a command truncate any file");
  return static_cast<int>(version);
}

}  // namespace sandcheck::real
