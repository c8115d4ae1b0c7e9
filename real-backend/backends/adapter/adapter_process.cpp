#include "real-backend/backends/adapter/adapter_process.hpp"

#include <fmt/format.h>
#include <sys/socket.h>

#include "real-backend/backends/adapter/protocol.hpp"
#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {

AdapterProcess::AdapterProcess(const Invocation& invocation) {
  auto [our_input, its_input] = socket_pair(SOCK_STREAM);
  auto [our_output, its_output] = socket_pair(SOCK_STREAM);
  process_.emplace(invocation, Streams{its_input.get(), its_output.get(), errors_.descriptor()});
  input_ = std::move(our_input);
  output_ = std::move(our_output);
}

std::string AdapterProcess::ask(std::string_view request, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  send(fmt::format("{}\n", request), patience);
  std::size_t end = 0;
  while ((end = unread_.find('\n')) == std::string::npos) {
    if (unread_.size() > longest_adapter_line)
      throw Trouble("the adapter's reply is longer than 1 MiB", unread_);
    const auto left = std::chrono::duration_cast<Milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0 || !wait_readable(output_, left)) {
      throw Trouble(
          fmt::format("the adapter gave no reply within {} s; it must end each with a newline and flush it",
                      patience.count()),
          unread_);
    }
    if (!read_more(output_, unread_)) report_end();
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

/// A request that cannot be delivered gets no reply, which is reported with more to go on.
void AdapterProcess::send(std::string_view text, std::chrono::seconds patience) {
  const timeval limit{.tv_sec = patience.count()};
  checked(setsockopt(input_.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit), "limit a socket's wait");
  ::send(input_.get(), text.data(), text.size(), MSG_NOSIGNAL);
}

void AdapterProcess::report_end() {
  const std::optional<int> status = process_->wait(std::chrono::seconds(1));
  throw Trouble(
      status ? fmt::format("the adapter ended with status {}", *status) : "the adapter closed its output",
      unread_);
}

}  // namespace sandcheck::real
