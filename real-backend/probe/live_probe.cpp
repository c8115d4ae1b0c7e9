#include "real-backend/probe/live_probe.hpp"

#include <fcntl.h>
#include <sys/select.h>
#include <sys/socket.h>

#include <algorithm>
#include <system_error>

#include "real-backend/os/trouble.hpp"

// A request is the command's arguments, an empty field, and the names and values of variables, each field
// ended by a NUL. An answer is the exit status in one byte, then the output.

namespace sandcheck::real {
namespace {

constexpr std::string_view live_greeting = "sandcheck probe ready";
constexpr Milliseconds launch_patience{20'000};
constexpr timeval live_answer_patience{60, 0};

std::string encoded_request(const ProbeCommand& command, const Environment& environment) {
  std::string request;
  const auto add = [&](std::string_view field) { request.append(field).push_back('\0'); };
  for (const std::string& argument : command.arguments()) add(argument);
  add("");
  if (!command.needs_environment()) return request;
  for (const auto& [name, value] : environment) {
    add(name);
    add(value);
  }
  return request;
}

std::vector<std::string> request_fields(std::string_view request) {
  std::vector<std::string> fields;
  while (!request.empty()) {
    fields.emplace_back(request.substr(0, request.find('\0')));
    request.remove_prefix(std::min(request.size(), fields.back().size() + 1));
  }
  return fields;
}

Finished answer_request(std::string_view request, const Environment& own) {
  const std::vector<std::string> fields = request_fields(request);
  const auto gap = std::ranges::find(fields, "");
  const auto command = ProbeCommand::from({fields.begin(), gap});
  if (!command) return {};
  if (fields.end() - gap < 3) return run_probe(*command, own);
  Environment environment = own;
  for (auto name = gap + 1; fields.end() - name >= 2; name += 2) environment[name[0]] = name[1];
  return run_probe(*command, environment);
}

/// Hundreds of these stay open, and the HTTP library's `select` needs the low numbers.
Descriptor renumbered_high(Descriptor low) {
  Descriptor high(fcntl(low.get(), F_DUPFD_CLOEXEC, FD_SETSIZE));
  return high ? std::move(high) : std::move(low);
}

}  // namespace

LiveProbe::LiveProbe(const Invocation& invocation) : launcher_(invocation.arguments.front()) {
  const Transcript transcript;
  try {
    auto [ours, theirs] = socket_pair(SOCK_SEQPACKET);
    process_.emplace(invocation, Streams{theirs.get(), transcript.descriptor(), transcript.descriptor()});
    channel_ = renumbered_high(std::move(ours));
  } catch (const std::system_error& error) {
    throw Trouble(error.what());
  }
  setsockopt(channel_.get(), SOL_SOCKET, SO_RCVTIMEO, &live_answer_patience, sizeof live_answer_patience);
  std::string first;
  if (wait_readable(channel_, launch_patience) && read_more(channel_, first) && first == live_greeting)
    return;

  const std::optional<int> status = process_->wait(Milliseconds(1'000));
  const std::string output = transcript.text();
  throw Trouble("the sandbox did not start: " + launcher_ +
                    (status ? " exited with status " + std::to_string(*status) : " hung") +
                    " without running the probe" +
                    (output.empty() ? "" : ": " + output.substr(0, output.find('\n'))),
                output);
}

Finished LiveProbe::run(const ProbeCommand& command, const Environment& environment) {
  std::string answer;
  try {
    write_all(channel_, encoded_request(command, environment));
    if (read_more(channel_, answer)) return {answer.front(), answer.substr(1)};
  } catch (const std::system_error& error) {
    answer = error.what();
  }
  throw Trouble("the probe under " + launcher_ + " stopped answering", answer);
}

void serve_commands(const Descriptor& channel) {
  const Environment own = inherited_environment();
  write_all(channel, live_greeting);
  for (std::string request; read_more(channel, request); request.clear()) {
    const Finished finished = answer_request(request, own);
    write_all(channel, static_cast<char>(finished.status.value_or(static_cast<int>(ProbeStatus::broken))) +
                           finished.output);
  }
}

}  // namespace sandcheck::real
