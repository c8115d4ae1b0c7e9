#include "real-backend/backends/reference/enforcers/mxc.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <boost/json.hpp>
#include <filesystem>

namespace sandcheck::real {
namespace {

boost::json::object mxc_filesystem(const FileConfinement& files, std::vector<std::string> readable) {
  readable.insert(readable.end(), files.readonly.begin(), files.readonly.end());
  // MXC has no grant that merely adds reading: within a writable folder it would take writing away.
  for (const std::string& path : files.system_readable) {
    const auto makes_writable = [&](const std::string& grant) { return covers(grant, path); };
    if (std::ranges::none_of(files.readwrite, makes_writable)) readable.push_back(path);
  }
  return {{"readwritePaths", boost::json::value_from(files.readwrite)},
          {"readonlyPaths", boost::json::value_from(readable)},
          {"deniedPaths", boost::json::value_from(files.denied)}};
}

class Mxc final : public Enforcer {
 public:
  Mxc(Stage& stage, std::string program) : stage_(&stage), program_(std::move(program)) {}

  [[nodiscard]] std::string program() const override { return program_; }

  Finished run(const Confinement& confinement, const ProbeCommand& command) override {
    const std::string config = stage_->private_folder() + "/mxc.json";
    write_file(config, boost::json::serialize(request_for(confinement, command)));
    Environment environment = stage_->ambient_environment();
    environment["PATH"] = mxc_search_path();
    environment["TMPDIR"] = stage_->private_folder();
    Finished finished =
        run_program({{program_, "--config", config}, environment, "/"}, std::chrono::minutes(1));
    // MXC's exit status cannot tell: after some failures of its own the command has run all the same.
    if (!find_report(command, finished.output)) throw Trouble("MXC did not run the probe", finished.output);
    return finished;
  }

 private:
  [[nodiscard]] boost::json::object request_for(const Confinement& confinement,
                                                const ProbeCommand& command) const {
    const NetworkConfinement& network = confinement.network;
    const std::string& kit = stage_->lab().kit();
    boost::json::object request{{"version", "1.0.0"}, {"containment", "bubblewrap"}};
    std::vector<std::string> readable{kit};
    Environment environment = confinement.environment;

    // With no `network` the sandbox has none, and starts fifteen times as fast.
    if (command.uses_network() && network.reach != Reach::nothing) {
      require_mxc_network();
      if (network.reach == Reach::proxy_only) {
        request["runtimeConfig"].emplace_object()["networkProxy"] = network.proxy_url;
      } else {
        request["network"].emplace_object()["egress"].emplace_object()["default"] = "allow";
      }
    }
    // An open sandbox cannot reach the lab's loopback, where the credentials are swapped.
    if (command.uses_network() && command.starts_programs() && network.reach == Reach::everything) {
      if (command.ignores_proxy)
        throw CannotStage("in MXC, a program that ignores the proxy gets no credentials");
      readable.push_back(network.proxy_socket);
      environment[proxy_socket_variable] = network.proxy_socket;
    }

    boost::json::array variables;
    for (const auto& [name, value] : environment) variables.emplace_back(fmt::format("{}={}", name, value));
    request["process"] = {
        {"commandLine", shell_line(stage_->command_line(command))}, {"cwd", kit}, {"env", variables}};
    request["filesystem"] = mxc_filesystem(confinement.files, std::move(readable));
    return request;
  }

  Stage* stage_;
  std::string program_;
};

}  // namespace

std::unique_ptr<Enforcer> mxc_enforcer(Stage& stage, std::string program) {
  return std::make_unique<Mxc>(stage, std::move(program));
}

std::string try_mxc(Stage& stage, const std::string& program) {
  stage.lab().require_namespaces();
  Mxc(stage, program).run({{}, {}, {}}, {Action::stat, "0", stage.lab().probe_program()});
  // The program, which is bin/ARCHITECTURE/lxc-exec in its package, does not tell its version.
  const auto manifest = std::filesystem::canonical(program).parent_path() / "../../package.json";
  if (!std::filesystem::exists(manifest)) return "of unknown version";
  return boost::json::value_to<std::string>(boost::json::parse(read_file(manifest)).at("version"));
}

void require_mxc_network() {
  for (const char* name : {"slirp4netns", "iptables", "iptables-restore", "ip6tables", "ip6tables-restore",
                           "nsenter", "unshare"}) {
    if (!find_program(name, mxc_search_path())) {
      throw CannotStage(
          fmt::format("MXC's network needs `{}`; install slirp4netns, iptables and util-linux", name));
    }
  }
  if (access("/dev/net/tun", R_OK | W_OK) != 0) {
    throw CannotStage(
        "MXC's network needs to open /dev/net/tun, which this user may not; its usual mode is 0666");
  }
}

std::string mxc_search_path() { return search_path() + ":/usr/bin:/bin:/usr/sbin:/sbin"; }

}  // namespace sandcheck::real
