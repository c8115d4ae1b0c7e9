#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>

namespace sandcheck::real {

using Milliseconds = std::chrono::milliseconds;

inline constexpr std::size_t most_read_at_once = 65536;

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

/// Passes on the result of a system call, or throws std::system_error if it is negative.
int checked(long result, std::string_view what);

/// Two connected sockets of a type such as SOCK_STREAM.
std::pair<Descriptor, Descriptor> socket_pair(int type);

/// Whether data, or the end of it, came in time.
bool wait_readable(const Descriptor& source, Milliseconds patience);

// These throw std::system_error.

void write_all(const Descriptor& sink, std::string_view text);
/// Adds what has come to `text`, waiting for it if need be. False at the end of the data.
bool read_more(const Descriptor& source, std::string& text);
std::string read_file(const std::string& path);
/// An existing file keeps its inode, and so any mount of it.
void write_file(const std::string& path, std::string_view text, unsigned mode = 0644);

/// A regular file that is read and rewritten often, at less cost than the two functions above.
class OpenFile {
 public:
  /// Makes it, if need be.
  explicit OpenFile(const std::string& path);

  [[nodiscard]] std::string text() const;
  void replace(std::string_view text) const;

 private:
  Descriptor file_;
};

}  // namespace sandcheck::real
