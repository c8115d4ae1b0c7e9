#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "real-backend/os/process.hpp"

struct VTerm;

namespace sandcheck::real {

/// A program on a pseudo-terminal, and the screen that it draws.
class Terminal {
 public:
  explicit Terminal(const Invocation& invocation);

  void type(std::string_view keys);

  /// Returns the screen, a row a line, as soon as `shows` is true of a whole frame. Throws Trouble,
  /// which names `awaited` and holds the screen, if the program ends or takes too long.
  std::string await(std::string_view awaited, const std::function<bool(std::string_view)>& shows);

 private:
  void draw_more(std::chrono::steady_clock::time_point deadline, std::string_view awaited);
  void draw(std::string_view bytes);
  [[nodiscard]] std::string screen() const;

  Descriptor line_;
  std::unique_ptr<VTerm, void (*)(VTerm*)> emulator_;
  std::string last_bytes_;  ///< in which the mark of a frame may have begun
  bool is_mid_frame_ = false;
  std::optional<Process> process_;
};

}  // namespace sandcheck::real
