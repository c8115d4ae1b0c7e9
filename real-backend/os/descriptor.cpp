#include "real-backend/os/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace sandcheck::real {
namespace {

using ReadBuffer = std::array<char, most_read_at_once>;

/// Clearing a new one would cost more than most reads.
ReadBuffer& read_buffer() {
  thread_local ReadBuffer buffer{};
  return buffer;
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

int checked(long result, std::string_view what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), std::string(what));
  return static_cast<int>(result);
}

std::pair<Descriptor, Descriptor> socket_pair(int type) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()), "cannot make a socket pair");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool wait_readable(const Descriptor& source, Milliseconds patience) {
  pollfd watched{source.get(), POLLIN, 0};
  return TEMP_FAILURE_RETRY(poll(&watched, 1, static_cast<int>(patience.count()))) > 0;
}

void write_all(const Descriptor& sink, std::string_view text) {
  while (!text.empty()) {
    text.remove_prefix(checked(TEMP_FAILURE_RETRY(write(sink.get(), text.data(), text.size())), "write"));
  }
}

bool read_more(const Descriptor& source, std::string& text) {
  ReadBuffer& buffer = read_buffer();
  const int count = checked(TEMP_FAILURE_RETRY(read(source.get(), buffer.data(), buffer.size())), "read");
  text.append(buffer.data(), count);
  return count > 0;
}

std::string read_file(const std::string& path) {
  const Descriptor file(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC), path));
  std::string text;
  while (read_more(file, text)) {
  }
  return text;
}

void write_file(const std::string& path, std::string_view text, unsigned mode) {
  write_all(Descriptor(checked(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode), path)),
            text);
}

OpenFile::OpenFile(const std::string& path)
    : file_(checked(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644), path)) {}

std::string OpenFile::text() const {
  std::string text;
  ReadBuffer& buffer = read_buffer();
  for (std::size_t count = buffer.size(); count == buffer.size(); text.append(buffer.data(), count)) {
    count =
        checked(pread(file_.get(), buffer.data(), buffer.size(), static_cast<off_t>(text.size())), "read");
  }
  return text;
}

void OpenFile::replace(std::string_view text) const {
  const int written = checked(pwrite(file_.get(), text.data(), text.size(), 0), "write");
  if (std::cmp_not_equal(written, text.size()))
    throw std::system_error(ENOSPC, std::generic_category(), "write");
  checked(ftruncate(file_.get(), written), "write");
}

}  // namespace sandcheck::real
