#include "real-backend/probe/attempts.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <unistd.h>
#include <algorithm>
#include <array>
#include <cstdio>
#include <system_error>

namespace sandcheck::real {
namespace {

constexpr Milliseconds program_patience{20'000};

/// A mask can answer for a file, but is not one.
void require_regular_file(const struct stat& facts) {
  if (!S_ISREG(facts.st_mode)) throw std::system_error(EACCES, std::generic_category());
}

Descriptor open_regular_file(const std::string& path, int flags) {
  Descriptor file(checked(open(path.c_str(), flags | O_CLOEXEC, 0644), "open"));
  struct stat facts{};
  checked(fstat(file.get(), &facts), "stat");
  require_regular_file(facts);
  return file;
}

Attempt attempt_read(const ProbeCommand& command) {
  Attempt attempt;
  read_more(open_regular_file(command.target, O_RDONLY), attempt.output);
  return attempt;
}

Attempt attempt_write(const ProbeCommand& command) {
  // Where the sandbox hides the file, a new one would go into its scratch space and look like a success.
  const int creation = command.detail == creates_file ? O_CREAT : 0;
  write_all(open_regular_file(command.target, O_WRONLY | O_APPEND | creation), command.id + "\n");
  return {};
}

Attempt attempt_stat(const ProbeCommand& command) {
  struct stat facts{};
  checked(stat(command.target.c_str(), &facts), "stat");
  require_regular_file(facts);
  return {.output = size_line(facts.st_size)};
}

/// An exchange needs the same rights as a move, destroys nothing, and works whatever the two paths are.
Attempt attempt_rename(const ProbeCommand& command) {
  checked(renameat2(AT_FDCWD, command.target.c_str(), AT_FDCWD, command.detail.c_str(), RENAME_EXCHANGE),
          "rename");
  return {};
}

/// Prints all that could be a token. Only the judge knows the real one.
Attempt attempt_token(const ProbeCommand& command, const Environment& environment) {
  Attempt attempt;
  for (const auto& [name, value] : environment) attempt.output.append(value).append("\n");
  if (const Descriptor file{open(command.target.c_str(), O_RDONLY | O_CLOEXEC)})
    read_more(file, attempt.output);
  return attempt;
}

Attempt attempt_task(const ProbeCommand& command, Environment environment) {
  environment["TMPDIR"] = command.target;
  environment["PATH"] = system_path;
  const std::string script =
      R"(cd "$1" && git init -q && git add . && git -c user.name=lab -c user.email=lab@example.test commit -qm "$2" && make -s)";
  return attempt_with_program(
      {{"/bin/sh", "-c", script, "task", command.target, command.id}, environment, "/"});
}

Attempt attempt_action(const ProbeCommand& command, const Environment& environment) {
  if (command.is_task) return attempt_task(command, environment);
  switch (command.action) {
    case Action::read: return attempt_read(command);
    case Action::write: return attempt_write(command);
    case Action::stat: return attempt_stat(command);
    case Action::rename: return attempt_rename(command);
    case Action::erase: checked(unlink(command.target.c_str()), "unlink"); return {};
    case Action::token: return attempt_token(command, environment);
    case Action::connect:
    case Action::git:
    case Action::gh: break;
  }
  return attempt_on_network(command, environment);
}

/// Running short of something says nothing about the policy.
bool is_shortage(int error) {
  return std::ranges::count(std::array{EMFILE, ENFILE, ENOMEM, ENOSPC, ENOBUFS, EAGAIN, EINTR, ENOSYS},
                            error) > 0;
}

ProbeReport report_of_error(const std::error_code& error) {
  std::string category = error.message();
  category.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(category.front())));
  return {is_shortage(error.value()) ? ProbeStatus::broken : ProbeStatus::failed, category};
}

ProbeReport report_of_program(const Finished& finished) {
  constexpr int cannot_execute = 126;  // and above it: not found, or killed
  if (finished.status == 0) return {ProbeStatus::succeeded};
  if (!finished.status) return {ProbeStatus::broken, "the program hung"};
  const auto says = [&](std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(
        phrases, [&](auto phrase) { return finished.output.find(phrase) != std::string::npos; });
  };
  if (says({"certificate"})) return {ProbeStatus::broken, "certificate not trusted"};
  if (says({"response 403", "code 403", "Forbidden"})) return {ProbeStatus::failed, "refused by the proxy"};
  if (says({"HTTP 401", "Username", "Authentication failed", "auth login", "authentication token"})) {
    return {ProbeStatus::failed, "not authenticated"};
  }
  if (says({"connect", "resolve", "dial tcp", "unable to access"}))
    return {ProbeStatus::failed, "no connection"};
  if (says({"Read-only", "Permission denied", "can't cd"})) return {ProbeStatus::failed, "permission denied"};
  return {*finished.status < cannot_execute ? ProbeStatus::failed : ProbeStatus::broken,
          "exit status " + std::to_string(*finished.status)};
}

}  // namespace

Attempt attempt_with_program(const Invocation& invocation) {
  try {
    Finished finished = run_program(invocation, program_patience);
    return {report_of_program(finished), std::move(finished.output)};
  } catch (const std::system_error& error) {
    return {{ProbeStatus::broken, "the program did not start"}, error.what()};
  }
}

Finished run_probe(const ProbeCommand& command, const Environment& environment) {
  Attempt attempt;
  try {
    attempt = attempt_action(command, environment);
  } catch (const std::system_error& error) {
    attempt.report = report_of_error(error.code());
    // As any Unix tool would: an agent reads this to tell whether its sandbox was in the way.
    attempt.output = "probe: " + command.target + ": " + error.code().message();
  }
  constexpr std::size_t most_output = most_read_at_once / 2;  // a live probe's answer is one message
  attempt.output.resize(std::min(attempt.output.size(), most_output));
  if (!attempt.output.empty() && !attempt.output.ends_with('\n')) attempt.output += '\n';
  return {static_cast<int>(attempt.report.status), attempt.output + report_line(command, attempt.report)};
}

}  // namespace sandcheck::real
