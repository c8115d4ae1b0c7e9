#pragma once

#include <sys/types.h>

#include <boost/core/noncopyable.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "real-backend/os/descriptor.hpp"

namespace sandcheck::real {

using Environment = std::map<std::string, std::string>;

/// A program to start. It gets this environment and nothing of ours.
struct Invocation {
  std::vector<std::string> arguments;  ///< the first is the program's path
  Environment environment;
  std::string folder;  ///< to start in; empty for ours
};

/// The descriptors that become a program's standard streams; -1 for /dev/null.
struct Streams {
  int input = -1;
  int output = -1;
  int errors = -1;
};

/// A child process in a process group of its own. The group is killed when this is destroyed.
class Process : boost::noncopyable {
 public:
  /// Throws std::system_error if the program cannot be started.
  Process(const Invocation& invocation, Streams streams);
  ~Process();

  /// Its exit status, or 128 plus the signal that ended it. None if it is still running.
  std::optional<int> wait(Milliseconds patience);

 private:
  pid_t id_ = 0;
  std::optional<int> status_;
};

/// An unnamed file that collects what a program prints, and never makes it wait.
class Transcript {
 public:
  Transcript();
  [[nodiscard]] int descriptor() const { return file_.get(); }
  /// The first 64 KiB.
  [[nodiscard]] std::string text() const;

 private:
  Descriptor file_;
};

struct Finished {
  std::optional<int> status;  ///< none if it ran out of time, or did not tell
  std::string output;         ///< both streams
};

/// Throws std::system_error if the program cannot be started.
Finished run_program(const Invocation& invocation, Milliseconds patience);

/// Where a sandbox finds programs.
inline constexpr const char* system_path = "/usr/local/bin:/usr/bin:/bin";
/// Our own PATH.
std::string search_path();
/// The absolute path of the first such program in a list of folders like PATH.
std::optional<std::string> find_program(std::string_view name, std::string_view folders = search_path());

/// Our own environment.
Environment inherited_environment();

/// One line that a POSIX shell reads back as these words.
std::string shell_line(const std::vector<std::string>& arguments);

}  // namespace sandcheck::real
