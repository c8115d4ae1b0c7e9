#include "real-backend/backends/copilot/terminal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <vterm.h>

#include <array>
#include <cstdlib>

#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {
namespace {

// Wide enough that the phrases we look for are never wrapped.
constexpr int screen_rows = 50;
constexpr int screen_columns = 180;
constexpr std::chrono::seconds screen_patience{60};

}  // namespace

Terminal::Terminal(const Invocation& invocation)
    : line_(checked(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC), "open a terminal")),
      emulator_(vterm_new(screen_rows, screen_columns), vterm_free) {
  vterm_set_utf8(emulator_.get(), 1);
  VTermScreen* cells = vterm_obtain_screen(emulator_.get());
  vterm_screen_enable_altscreen(cells, 1);
  vterm_screen_reset(cells, 1);

  const winsize size{.ws_row = screen_rows, .ws_col = screen_columns};
  checked(ioctl(line_.get(), TIOCSWINSZ, &size), "size a terminal");
  checked(unlockpt(line_.get()), "unlock a terminal");
  const Descriptor far_end(
      checked(ioctl(line_.get(), TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC), "open a terminal's far end"));
  process_.emplace(invocation, Streams{far_end.get(), far_end.get(), far_end.get()});
}

void Terminal::type(std::string_view keys) { write_all(line_, keys); }

std::string Terminal::await(std::string_view awaited, const std::function<bool(std::string_view)>& shows) {
  const auto deadline = std::chrono::steady_clock::now() + screen_patience;
  while (true) {
    std::string text = screen();
    if (shows(text)) return text;
    if (!draw_more(deadline, awaited))
      throw Trouble(fmt::format("the program ended before {}", awaited), text);
  }
}

void Terminal::press_until(std::string_view key, std::string_view awaited,
                           const std::function<bool(std::string_view)>& has_worked) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds between_presses{8};
  const auto deadline = Clock::now() + screen_patience;
  for (auto next_press = Clock::now(); !has_worked(screen());) {
    if (Clock::now() >= next_press) {
      type(key);
      next_press = Clock::now() + between_presses;
    }
    const bool has_news = Clock::now() >= deadline || wait_readable(line_, Milliseconds(200));
    if (has_news && !draw_more(deadline, awaited))
      throw Trouble(fmt::format("the program ended before {}", awaited), screen());
  }
}

void Terminal::await_exit() {
  const auto deadline = std::chrono::steady_clock::now() + screen_patience;
  while (draw_more(deadline, "the end of the program")) {
  }
}

bool Terminal::draw_more(std::chrono::steady_clock::time_point deadline, std::string_view awaited) {
  const auto left = std::chrono::duration_cast<Milliseconds>(deadline - std::chrono::steady_clock::now());
  if (left.count() <= 0 || !wait_readable(line_, left)) {
    throw Trouble(fmt::format("waited {} s in vain for {}", screen_patience.count(), awaited), screen());
  }
  std::array<char, 16384> bytes{};
  do {
    // A terminal that nobody holds any more reports an error, not the end of its data.
    const ssize_t count = read(line_.get(), bytes.data(), bytes.size());
    if (count <= 0) return false;
    vterm_input_write(emulator_.get(), bytes.data(), count);
    // The answers to the program's questions about its terminal.
    type({bytes.data(), vterm_output_read(emulator_.get(), bytes.data(), bytes.size())});
  } while (std::chrono::steady_clock::now() < deadline && wait_readable(line_, Milliseconds(0)));
  return true;
}

std::string Terminal::screen() const {
  constexpr std::size_t most_bytes_in_cell = std::size_t{4} * VTERM_MAX_CHARS_PER_CELL;
  const VTermScreen* cells = vterm_obtain_screen(emulator_.get());
  std::array<char, screen_columns * most_bytes_in_cell> bytes{};
  std::string text;
  for (int row = 0; row < screen_rows; ++row) {
    const VTermRect whole_row{row, row + 1, 0, screen_columns};
    const std::string_view line(bytes.data(),
                                vterm_screen_get_text(cells, bytes.data(), bytes.size(), whole_row));
    const std::size_t last = line.find_last_not_of(' ');
    if (last != std::string_view::npos) text.append(line.substr(0, last + 1)).push_back('\n');
  }
  return text;
}

}  // namespace sandcheck::real
