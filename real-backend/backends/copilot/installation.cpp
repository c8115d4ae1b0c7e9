#include "real-backend/backends/copilot/installation.hpp"

#include <sys/utsname.h>

#include <filesystem>

namespace sandcheck::real {

std::string native_copilot(const std::string& copilot) {
  std::error_code ignored;
  const std::filesystem::path script = std::filesystem::canonical(copilot, ignored);
  if (script.filename() != "npm-loader.js") return copilot;
  utsname kernel{};
  uname(&kernel);
  const bool is_arm = std::string_view(&kernel.machine[0]) == "aarch64";
  const std::filesystem::path package = script.parent_path();
  for (const auto& scope : {package / "node_modules/@github", package.parent_path()}) {
    const auto program = scope / (is_arm ? "copilot-linux-arm64" : "copilot-linux-x64") / "copilot";
    if (std::filesystem::exists(program, ignored)) return program;
  }
  return copilot;
}

}  // namespace sandcheck::real
