#include "real-backend/backends/copilot/terminal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <vterm.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>

#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {
namespace {

// Wide enough that the phrases we look for are never wrapped.
constexpr int screen_rows = 50;
constexpr int screen_columns = 180;
constexpr std::chrono::seconds screen_patience{60};

// Synchronized output, which the emulator lacks: told that we have it, a program brackets each frame.
constexpr std::string_view frame_begins = "\x1b[?2026h";
constexpr std::string_view frame_ends = "\x1b[?2026l";
constexpr std::string_view frames_unknown = "\x1b[?2026;0$y";
constexpr std::string_view frames_known = "\x1b[?2026;2$y";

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
  if (wait_readable(line_, Milliseconds(0))) draw_more(deadline, awaited);
  while (true) {
    std::string text = screen();
    if (shows(text)) return text;
    draw_more(deadline, awaited);
  }
}

void Terminal::draw_more(std::chrono::steady_clock::time_point deadline, std::string_view awaited) {
  std::array<char, 16384> bytes{};
  do {
    const auto left = std::chrono::duration_cast<Milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0 || !wait_readable(line_, left)) {
      throw Trouble(fmt::format("waited {} s in vain for {}", screen_patience.count(), awaited), screen());
    }
    // A terminal that nobody holds any more reports an error, not the end of its data.
    const ssize_t count = read(line_.get(), bytes.data(), bytes.size());
    if (count <= 0) throw Trouble(fmt::format("the program ended while we waited for {}", awaited), screen());
    draw({bytes.data(), static_cast<std::size_t>(count)});
  } while (is_mid_frame_ || wait_readable(line_, Milliseconds(0)));
}

void Terminal::draw(std::string_view bytes) {
  vterm_input_write(emulator_.get(), bytes.data(), bytes.size());
  last_bytes_.append(bytes);
  // One more than `npos` is 0.
  const std::size_t begun = last_bytes_.rfind(frame_begins) + 1;
  const std::size_t ended = last_bytes_.rfind(frame_ends) + 1;
  if (begun != ended) is_mid_frame_ = begun > ended;
  last_bytes_.erase(0, last_bytes_.size() - std::min(last_bytes_.size(), frame_begins.size()));

  // The answers to the program's questions about its terminal.
  std::string answers(vterm_output_get_buffer_current(emulator_.get()), '\0');
  vterm_output_read(emulator_.get(), answers.data(), answers.size());
  type(boost::replace_all_copy(answers, frames_unknown, frames_known));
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
