#include "real-backend/backends/choice.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "real-backend/backends/adapter/adapter.hpp"
#include "real-backend/backends/copilot/copilot_host.hpp"
#include "real-backend/backends/copilot/obstacles.hpp"
#include "real-backend/backends/reference/enforcers/bubblewrap.hpp"
#include "real-backend/backends/reference/enforcers/landlock.hpp"
#include "real-backend/backends/reference/enforcers/mxc.hpp"
#include "real-backend/backends/reference/reference_host.hpp"

namespace sandcheck::real {
namespace {

/// A backend that is a program of someone else's.
struct BackendProgram {
  BackendName backend;
  const char* file_name;
  const char* description;
  /// Returns its version.
  std::string (*try_out)(Stage&, const std::string& program);
  std::unique_ptr<SystemUnderTest> (*make_system)(Stage&, const std::string& program);
};

template <auto MakeEnforcer>
std::unique_ptr<SystemUnderTest> reference_host_on(Stage& stage, const std::string& program) {
  return reference_host(stage, MakeEnforcer(stage, program));
}

Backend backend_of(const BackendProgram& facts, const std::optional<std::string>& path) {
  const std::string program =
      path ? std::filesystem::absolute(*path).string() : find_program(facts.file_name).value_or("");
  return {.subject = {.backend = std::string(word(facts.backend)), .description = facts.description},
          .examine =
              [facts, program](Stage& stage, Subject& subject) {
                if (program.empty()) {
                  throw Trouble(fmt::format("there is no `{}` on PATH; {}", facts.file_name,
                                            install_advice(facts.backend)));
                }
                subject.version = facts.try_out(stage, program);
                subject.description += " " + subject.version;
              },
          .make_system = [facts, program](Stage& stage) { return facts.make_system(stage, program); },
          .is_reference_host = facts.backend != BackendName::copilot};
}

Backend landlock_backend() {
  return {.subject = {.backend = "landlock", .description = "the reference host on Landlock"},
          .examine =
              [](Stage& /*stage*/, Subject& subject) {
                subject.version = fmt::format("ABI {}", landlock_version());
                subject.description += " " + subject.version;
              },
          .make_system = [](Stage& stage) { return reference_host(stage, landlock_enforcer(stage)); },
          .is_reference_host = true};
}

Backend copilot_backend(const std::optional<std::string>& path) {
  Backend backend =
      backend_of({BackendName::copilot, "copilot", "GitHub Copilot CLI", try_copilot, copilot_host}, path);
  backend.wants_small_suite = true;
  backend.staging = {[](const Step& step) { return !copilot_obstacle(step, Places()); }, true};
  backend.profile = "cli";
  return backend;
}

}  // namespace

Backend choose_backend(const BackendChoice& choice) {
  if (choice.adapter && (choice.name || choice.path)) {
    throw BadInput({"--adapter"}, "an adapter is a backend of its own", "drop --backend and --backend-path");
  }
  if (choice.adapter) return adapter_backend(*choice.adapter);
  const BackendName name = choice.name.value_or(BackendName::bwrap);
  if (name == BackendName::copilot) return copilot_backend(choice.path);
  if (name == BackendName::landlock) {
    if (choice.path) throw BadInput({"--backend-path"}, "Landlock is part of the kernel", "drop this flag");
    return landlock_backend();
  }
  if (name == BackendName::mxc) {
    return backend_of(
        {name, "lxc-exec", "the reference host on MXC", try_mxc, reference_host_on<mxc_enforcer>},
        choice.path);
  }
  return backend_of({name, "bwrap", "the reference host on bubblewrap", try_bubblewrap,
                     reference_host_on<bubblewrap_enforcer>},
                    choice.path);
}

std::string_view install_advice(BackendName name) {
  switch (name) {
    case BackendName::bwrap: return "install the package `bubblewrap`";
    case BackendName::landlock:
      return "boot Linux 6.2 or later with `landlock` in its `lsm=` list, and let any container make its "
             "system calls";
    case BackendName::mxc:
      return "run `npm install -g @microsoft/mxc-sdk@1.0.1`, and put `$(npm root "
             "-g)/@microsoft/mxc-sdk/bin/x64` (or arm64) on PATH";
    case BackendName::copilot: break;
  }
  return "run `npm install -g @github/copilot@1.0.102` and `sudo apt install bubblewrap slirp4netns "
         "iptables`";
}

}  // namespace sandcheck::real
