#pragma once

#include <boost/core/noncopyable.hpp>
#include <filesystem>
#include <string>
#include <string_view>

namespace sandcheck::testing {

struct Finished {
  int status = -1;
  std::string out;
  std::string err;
};

/// A folder that lasts as long as a test, in which it writes files and runs the program.
class Scratch : boost::noncopyable {
 public:
  Scratch();
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Makes the folders on the way. A text that begins with `#!` becomes executable.
  void write(const std::string& name, std::string_view text) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  /// Runs a shell command here, with the built `sandcheck` on PATH and `$LIBRARY` at scenarios/library.
  [[nodiscard]] Finished run(const std::string& command) const;

 private:
  std::filesystem::path path_;
};

/// The path of a file of the source tree.
std::string source_file(const std::string& relative);

}  // namespace sandcheck::testing
