#include "real-backend/backends/reference/enforcers/bubblewrap.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <list>
#include <unordered_map>

#include "real-backend/probe/live_probe.hpp"

namespace sandcheck::real {
namespace {

constexpr std::size_t most_bubblewrap_arguments = 9000;

class BubblewrapLine {
 public:
  BubblewrapLine(const std::string& program, const Lab& lab, const Confinement& confinement,
                 const ProbeCommand& command) {
    add({program, "--cap-drop", "ALL", "--clearenv", "--ro-bind", lab.kit(), lab.kit()});
    if (command.starts_programs()) add_system_folders();
    add_network(confinement.network);
    std::vector<std::string> masks;
    for (const Region& region : confinement.files.regions) {
      add_region(region);
      if (region.access == Access::none && region.fixture.kind == Fixture::Kind::folder)
        masks.push_back(region.path);
    }
    // Last, since mount points had to be made in them.
    for (const std::string& mask : masks) add({"--remount-ro", mask});
    add({"--remount-ro", "/", "--", lab.probe_program(), serve_argument});
    if (words_.size() > most_bubblewrap_arguments)
      throw CannotStage("the policy needs more mounts than bubblewrap takes");
  }

  [[nodiscard]] const std::vector<std::string>& words() const { return words_; }

 private:
  void add(std::initializer_list<std::string> words) { words_.insert(words_.end(), words); }

  void add_system_folders() {
    namespace fs = std::filesystem;
    for (const char* folder : {"/usr", "/etc", "/bin", "/sbin", "/lib", "/lib64"}) {
      if (fs::is_symlink(folder)) {
        add({"--symlink", fs::read_symlink(folder), folder});
      } else if (fs::exists(folder)) {
        add({"--ro-bind", folder, folder});
      }
    }
    for (const char* device : {"/dev/null", "/dev/urandom"}) add({"--dev-bind", device, device});
  }

  void add_network(const NetworkConfinement& network) {
    if (network.reach != Reach::everything) add({"--unshare-net"});
    if (network.proxy_socket.empty()) return;
    if (network.reach == Reach::proxy_only) {
      add({"--ro-bind", network.proxy_socket, network.proxy_socket});
    } else {
      add({"--ro-bind", network.hosts_file, "/etc/hosts"});
    }
  }

  void add_region(const Region& region) {
    if (region.fixture.kind == Fixture::Kind::link) {
      add({"--symlink", region.fixture.content, region.path});
    } else if (region.access != Access::none) {
      add({region.access == Access::write ? "--bind" : "--ro-bind",
           region.source.empty() ? region.path : region.source, region.path});
    } else if (region.fixture.kind == Fixture::Kind::file) {
      add({"--ro-bind", "/dev/null", region.path});
    } else {
      add({"--perms", "0111", "--tmpfs", region.path});
    }
  }

  std::vector<std::string> words_;
};

/// Equal for two commands only if their command lines are, and mount the very same fixtures.
std::string sandbox_key(const Confinement& confinement, const ProbeCommand& command) {
  std::string key = fmt::format("{}{:d}{:d}", index_of(confinement.network.reach),
                                confinement.network.proxy_socket.empty(), command.starts_programs());
  for (const Region& region : confinement.files.regions) {
    if (region.fixture.kind == Fixture::Kind::link) {
      fmt::format_to(std::back_inserter(key), " {:?}{:?}", region.path, region.fixture.content);
    } else {
      fmt::format_to(std::back_inserter(key), " {}:{}", region.fixture.serial, index_of(region.access));
      if (!region.source.empty()) fmt::format_to(std::back_inserter(key), "{:?}", region.path);
    }
  }
  return key;
}

std::size_t most_live_sandboxes() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  return std::clamp<std::size_t>(files.rlim_cur / 32, 1, 256);
}

class Bubblewrap final : public Enforcer {
 public:
  Bubblewrap(Stage& stage, std::string program) : stage_(&stage), program_(std::move(program)) {}

  [[nodiscard]] std::string program() const override { return program_; }

  Finished run(const Confinement& confinement, const ProbeCommand& command) override {
    LiveProbe& probe = sandbox_for(confinement, command);
    try {
      if (confinement.network.reach != Reach::proxy_only || !command.uses_network()) {
        return probe.run(command, confinement.environment);
      }
      Environment bridged = confinement.environment;
      bridged[proxy_socket_variable] = confinement.network.proxy_socket;
      return probe.run(command, bridged);
    } catch (const Trouble&) {
      retire(live_.begin());
      throw;
    }
  }

 private:
  struct Sandbox {
    Sandbox(std::string its_key, const Invocation& invocation) : key(std::move(its_key)), probe(invocation) {}

    std::string key;
    LiveProbe probe;
  };
  using Sandboxes = std::list<Sandbox>;

  LiveProbe& sandbox_for(const Confinement& confinement, const ProbeCommand& command) {
    std::string key = sandbox_key(confinement, command);
    if (const auto found = by_key_.find(key); found != by_key_.end()) {
      live_.splice(live_.begin(), live_, found->second);
      return live_.front().probe;
    }
    if (live_.size() == capacity_) retire(std::prev(live_.end()));
    // It is launched with the ambient token, as an agent would launch it: keeping that out is its job.
    const BubblewrapLine line(program_, stage_->lab(), confinement, command);
    live_.emplace_front(std::move(key), Invocation{line.words(), stage_->ambient_environment(), "/"});
    by_key_.emplace(live_.front().key, live_.begin());
    return live_.front().probe;
  }

  void retire(Sandboxes::iterator sandbox) {
    by_key_.erase(sandbox->key);
    live_.erase(sandbox);
  }

  Stage* stage_;
  std::string program_;
  std::size_t capacity_ = most_live_sandboxes();
  Sandboxes live_;  ///< the most recently used first
  std::unordered_map<std::string_view, Sandboxes::iterator> by_key_;
};

}  // namespace

std::unique_ptr<Enforcer> bubblewrap_enforcer(Stage& stage, std::string program) {
  return std::make_unique<Bubblewrap>(stage, std::move(program));
}

std::string try_bubblewrap(Stage& stage, const std::string& program) {
  Bubblewrap(stage, program)
      .run({{}, {Reach::everything}, {}}, {Action::stat, "0", stage.lab().probe_program()});
  const std::string banner =
      run_program({{program, "--version"}, stage.ambient_environment()}, Milliseconds(5'000)).output;
  constexpr std::string_view opening = "bubblewrap ";
  if (!banner.starts_with(opening)) return "of unknown version";
  return banner.substr(opening.size(), banner.find('\n') - opening.size());
}

}  // namespace sandcheck::real
