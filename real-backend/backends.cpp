#include "real-backend/backends.hpp"

#include <unistd.h>

#include <filesystem>

#include "real-backend/enforcers/bubblewrap.hpp"
#include "real-backend/host/reference_host.hpp"

namespace sandcheck::real {
namespace {

Backend bubblewrap_backend(const std::optional<std::string>& path) {
  const std::string program =
      path ? std::filesystem::absolute(*path).string() : find_program("bwrap").value_or("");
  Backend backend{.subject = {.backend = "bwrap", .description = "the reference host on bubblewrap"},
                  .is_reference_host = true};
  backend.examine = [program](Stage& stage, Subject& subject) {
    if (program.empty()) throw Trouble("there is no `bwrap` on PATH; install the package `bubblewrap`");
    subject.version = try_bubblewrap(stage, program);
    subject.description += " " + subject.version;
  };
  backend.make_system = [program](Stage& stage) {
    return reference_host(stage, bubblewrap_enforcer(stage, program));
  };
  return backend;
}

}  // namespace

Backend choose_backend(const BackendChoice& choice) {
  if (choice.adapter && (choice.name || choice.path)) {
    throw BadInput({"--adapter"}, "an adapter is a backend of its own", "drop --backend and --backend-path");
  }
  if (choice.adapter || choice.name.value_or(BackendName::bwrap) != BackendName::bwrap) {
    throw BadInput({}, "this build has only the bwrap backend");
  }
  return bubblewrap_backend(choice.path);
}

}  // namespace sandcheck::real
