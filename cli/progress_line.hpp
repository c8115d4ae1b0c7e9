#pragma once

#include <boost/core/noncopyable.hpp>
#include <chrono>
#include <mutex>
#include <string_view>

namespace sandcheck::cli {

/// One line on standard error that is drawn over and over, if that is a terminal.
class ProgressLine : boost::noncopyable {
 public:
  ProgressLine();
  ~ProgressLine() { wipe(); }

  /// Safe from any thread. A total of 0 is unknown.
  void show(std::string_view stage, std::size_t done, std::size_t total);
  void wipe();

 private:
  bool on_terminal_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point next_draw_;
  bool drawn_ = false;
};

}  // namespace sandcheck::cli
