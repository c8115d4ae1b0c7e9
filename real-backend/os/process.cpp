#include "real-backend/os/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <system_error>
#include "model/vocabulary/shell_word.hpp"

namespace sandcheck::real {
namespace {

std::vector<char*> null_terminated(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

void redirect_stream(posix_spawn_file_actions_t& actions, int from, int stream) {
  if (from < 0) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  } else {
    posix_spawn_file_actions_adddup2(&actions, from, stream);
  }
}

}  // namespace

Process::Process(const Invocation& invocation, Streams streams) {
  std::vector<std::string> variables;
  variables.reserve(invocation.environment.size());
  for (const auto& [name, value] : invocation.environment) variables.push_back((name + '=').append(value));
  const std::vector<char*> argument_list = null_terminated(invocation.arguments);
  const std::vector<char*> variable_list = null_terminated(variables);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  redirect_stream(actions, streams.input, STDIN_FILENO);
  redirect_stream(actions, streams.output, STDOUT_FILENO);
  redirect_stream(actions, streams.errors, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  if (!invocation.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, invocation.folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  const int error = posix_spawn(&id_, argument_list.front(), &actions, &attributes, argument_list.data(),
                                variable_list.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start " + invocation.arguments.front());
  }
}

Process::~Process() {
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // it may have left its group
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

std::optional<int> Process::wait(Milliseconds patience) {
  if (status_) return status_;
  const Descriptor handle(checked(syscall(SYS_pidfd_open, id_, 0), "cannot watch a process"));
  if (!wait_readable(handle, patience)) return std::nullopt;
  // It is left unreaped, so that its id cannot pass to another process before the group is killed.
  siginfo_t end{};
  checked(waitid(P_PID, id_, &end, WEXITED | WNOWAIT), "cannot wait for a process");
  status_ = end.si_code == CLD_EXITED ? end.si_status : 128 + end.si_status;
  return status_;
}

Transcript::Transcript() : file_(checked(memfd_create("output", MFD_CLOEXEC), "cannot collect output")) {
  checked(fcntl(file_.get(), F_SETFL, O_APPEND), "cannot collect output");
}

std::string Transcript::text() const {
  std::string text(most_read_at_once, '\0');
  text.resize(checked(pread(file_.get(), text.data(), text.size(), 0), "cannot read output"));
  return text;
}

Finished run_program(const Invocation& invocation, Milliseconds patience) {
  const Transcript transcript;
  Process process(invocation, {.output = transcript.descriptor(), .errors = transcript.descriptor()});
  const std::optional<int> status = process.wait(patience);
  return {status, transcript.text()};
}

std::string search_path() {
  const char* const path = std::getenv("PATH");
  return path != nullptr ? path : system_path;
}

std::optional<std::string> find_program(std::string_view name, std::string_view folders) {
  while (!folders.empty()) {
    std::string path(folders.substr(0, folders.find(':')));
    folders.remove_prefix(std::min(folders.size(), path.size() + 1));
    const std::unique_ptr<char, decltype(&std::free)> folder(realpath(path.c_str(), nullptr), &std::free);
    if (!folder) continue;
    path.assign(folder.get()).append("/").append(name);
    struct stat facts{};
    if (stat(path.c_str(), &facts) == 0 && S_ISREG(facts.st_mode) && access(path.c_str(), X_OK) == 0)
      return path;
  }
  return std::nullopt;
}

Environment inherited_environment() {
  Environment environment;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t sign = text.find('=');
    if (sign != std::string_view::npos) environment.emplace(text.substr(0, sign), text.substr(sign + 1));
  }
  return environment;
}

std::string shell_line(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments)
    line.append(line.empty() ? "" : " ").append(shell_word(argument));
  return line;
}

}  // namespace sandcheck::real
