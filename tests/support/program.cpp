#include "tests/support/program.hpp"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace sandcheck::testing {

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string name = (fs::temp_directory_path() / "sandcheck-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void Scratch::write(const std::string& name, std::string_view text) const {
  const fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
  if (text.starts_with("#!")) fs::permissions(file, static_cast<fs::perms>(0755));
}

std::string Scratch::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return text.str();
}

Finished Scratch::run(const std::string& command) const {
  const Scratch streams;
  const std::string script = fmt::format(
      "cd '{0}' && export PATH='{1}':\"$PATH\" LIBRARY='{2}' && {{ {3}\n}} </dev/null >'{4}/out' 2>'{4}/err'",
      path_.string(), SANDCHECK_BINARY_DIR, source_file("scenarios/library"), command,
      streams.path_.string());
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("out"), streams.read("err")};
}

std::string source_file(const std::string& relative) { return SANDCHECK_SOURCE_DIR "/" + relative; }

}  // namespace sandcheck::testing
