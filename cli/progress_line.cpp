#include "cli/progress_line.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "reports/text/text.hpp"

namespace sandcheck::cli {
namespace {

constexpr std::chrono::milliseconds redraw_interval(150);
constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

ProgressLine::ProgressLine()
    : on_terminal_(isatty(STDERR_FILENO) != 0),
      next_draw_(std::chrono::steady_clock::now() + redraw_interval) {}

void ProgressLine::show(std::string_view stage, std::size_t done, std::size_t total) {
  if (!on_terminal_) return;
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + redraw_interval;
  drawn_ = true;
  const std::string share =
      total == 0 ? "" : fmt::format(" of {} ({}%)", fmt::group_digits(total), done * 100 / total);
  std::fputs(
      fmt::format("{}{:.44}: {}{}", erase_line, reports::printable(stage), fmt::group_digits(done), share)
          .c_str(),
      stderr);
}

void ProgressLine::wipe() {
  const std::scoped_lock lock(mutex_);
  if (drawn_) std::fputs(erase_line, stderr);
  drawn_ = false;
}

}  // namespace sandcheck::cli
