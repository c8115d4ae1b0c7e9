#include "real-backend/lab/isolation.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <boost/core/noncopyable.hpp>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>

// caller -> janitor -> maker of the namespaces -> their first process -> job
//
// The caller holds one end of a lifeline. When that closes, or the job ends, the first process exits, the
// kernel ends all else in its PID namespace, and the janitor removes the scratch folder.

namespace sandcheck::real {
namespace {

std::atomic<bool> interrupt_seen{false};

/// Notes SIGINT and SIGTERM in place of dying of them.
class InterruptWatch : boost::noncopyable {
 public:
  InterruptWatch() : on_interrupt_(std::signal(SIGINT, note)), on_terminate_(std::signal(SIGTERM, note)) {}
  ~InterruptWatch() {
    std::signal(SIGINT, on_interrupt_);
    std::signal(SIGTERM, on_terminate_);
  }

 private:
  static void note(int /*signal*/) { interrupt_seen = true; }

  sighandler_t on_interrupt_;
  sighandler_t on_terminate_;
};

struct FrameHead {
  std::uint32_t size = 0;
  std::uint32_t is_failure = 0;
};

void send_frame(const Descriptor& channel, std::string_view message, bool is_failure) {
  const FrameHead head{static_cast<std::uint32_t>(message.size()), is_failure ? 1U : 0U};
  write_all(channel, std::string(reinterpret_cast<const char*>(&head), sizeof head).append(message));
}

LabEnd receive_frames(const Descriptor& channel, const Messenger& receive) {
  LabEnd end;
  std::string pending;
  while (!interrupt_seen) {
    if (!wait_readable(channel, Milliseconds(50))) continue;
    if (!read_more(channel, pending)) return end;
    std::string_view rest = pending;
    for (FrameHead head; rest.size() >= sizeof head; rest.remove_prefix(sizeof head + head.size)) {
      std::memcpy(&head, rest.data(), sizeof head);
      if (rest.size() < sizeof head + head.size) break;
      const std::string_view message = rest.substr(sizeof head, head.size);
      if (head.is_failure != 0) {
        end.failure = message;
      } else {
        receive(message);
      }
    }
    pending.erase(0, pending.size() - rest.size());
  }
  end.interrupted = true;
  return end;
}

/// The child's exit status is 0, or the error number of what it threw.
pid_t fork_to(const std::function<void()>& work) {
  const pid_t child = checked(fork(), "cannot start the lab");
  if (child != 0) return child;
  try {
    work();
  } catch (const std::system_error& error) {
    _exit(error.code().value());
  } catch (...) {
    _exit(EIO);
  }
  _exit(0);
}

int error_of_child(pid_t child) {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return WIFEXITED(status) ? WEXITSTATUS(status) : 0;
}

void enter_namespaces() {
  constexpr int kinds = CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID;
  const uid_t user = geteuid();
  const gid_t group = getegid();
  if (unshare(CLONE_NEWUSER | kinds) != 0) {
    checked(user == 0 ? unshare(kinds) : -1, "unshare");  // root can do without a user namespace
    return;
  }
  write_file("/proc/self/setgroups", "deny");
  write_file("/proc/self/uid_map", fmt::format("0 {} 1", user));
  write_file("/proc/self/gid_map", fmt::format("0 {} 1", group));
}

std::string make_scratch_folder() {
  constexpr std::size_t longest_base = 64;  // the path of a Unix socket in the lab must fit in 108 bytes
  const std::string base = std::filesystem::canonical(std::filesystem::temp_directory_path());
  std::string folder = (base.size() <= longest_base ? base : "/tmp") + "/sandcheck-XXXXXX";
  checked(mkdtemp(folder.data()) == nullptr ? -1 : 0, "cannot make a scratch folder in " + base);
  return folder;
}

/// The processes of one lab, from the janitor down.
class LabProcesses {
 public:
  using Job = std::function<void(Lab&, const Messenger&)>;

  LabProcesses(const Job& job, Descriptor channel, Descriptor lifeline)
      : job_(&job), channel_(std::move(channel)), lifeline_(std::move(lifeline)) {}

  void be_janitor() {
    leave_caller();
    try {
      folder_ = make_scratch_folder();
    } catch (const std::exception& error) {
      send_frame(channel_, error.what(), true);
      return;
    }
    const pid_t maker = fork_to([this] { be_maker(); });
    if (const int error = error_of_child(maker); error != 0) {
      obstacle_ =
          fmt::format("this host refuses the lab its namespaces ({}); `sandcheck doctor` gives the remedy",
                      std::generic_category().message(error));
      const pid_t worker = keep_job();
      kill(worker, SIGKILL);
      error_of_child(worker);
    }
    std::filesystem::remove_all(folder_);
  }

 private:
  /// Out of reach of the terminal's signals, and with none of the caller's files but standard error.
  void leave_caller() const {
    setsid();
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL);
    umask(022);
    const int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    const unsigned low = std::min(channel_.get(), lifeline_.get());
    const unsigned high = std::max(channel_.get(), lifeline_.get());
    for (unsigned number = STDERR_FILENO + 1; number < high; ++number) {
      if (number != low) close(static_cast<int>(number));
    }
    closefrom(static_cast<int>(high) + 1);
  }

  void be_maker() {
    enter_namespaces();
    _exit(error_of_child(fork_to([this] { be_first_process(); })));
  }

  void be_first_process() {
    checked(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "mount");
    checked(mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr), "mount");
    checked(mount("lab", folder_.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, "mode=0700"), "mount");
    std::signal(SIGCHLD, SIG_IGN);  // orphans come here, and the kernel then reaps them
    keep_job();
  }

  /// Returns when the job is over, or the caller lets go of the lifeline.
  pid_t keep_job() {
    const pid_t worker = fork_to([this] { be_worker(); });
    const Descriptor worker_end(static_cast<int>(syscall(SYS_pidfd_open, worker, 0)));
    if (!worker_end) {
      send_frame(channel_,
                 fmt::format("it cannot watch its job, as `pidfd_open` fails ({}); that takes Linux 5.3, and "
                             "a container must allow it",
                             std::generic_category().message(errno)),
                 true);
      return worker;
    }
    std::array<pollfd, 2> ends{{{lifeline_.get(), POLLIN, 0}, {worker_end.get(), POLLIN, 0}}};
    TEMP_FAILURE_RETRY(poll(ends.data(), ends.size(), -1));
    return worker;
  }

  void be_worker() const {
    std::signal(SIGCHLD, SIG_DFL);
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    std::mutex sending;
    try {
      Lab lab(folder_, obstacle_);
      (*job_)(lab, [&](std::string_view message) {
        const std::scoped_lock lock(sending);
        send_frame(channel_, message, false);
      });
    } catch (const std::exception& error) {
      send_frame(channel_, error.what(), true);
    }
  }

  const Job* job_;
  Descriptor channel_;
  Descriptor lifeline_;
  std::string folder_;
  std::string obstacle_;
};

}  // namespace

LabEnd run_isolated(const std::function<void(Lab&, const Messenger&)>& job, const Messenger& receive) {
  const InterruptWatch watch;
  auto channel = socket_pair(SOCK_STREAM);
  auto lifeline = socket_pair(SOCK_STREAM);
  const pid_t janitor =
      fork_to([&] { LabProcesses(job, std::move(channel.second), std::move(lifeline.second)).be_janitor(); });
  channel.second = {};
  const auto end_lab = [&] {
    lifeline.first = {};
    error_of_child(janitor);
  };
  try {
    LabEnd end = receive_frames(channel.first, receive);
    end_lab();
    return end;
  } catch (...) {
    end_lab();
    throw;
  }
}

}  // namespace sandcheck::real
