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

  /// Returns the screen, a row a line, as soon as `shows` is true of it. Throws Trouble, which names
  /// `awaited` and holds the screen, if the program ends or takes too long.
  std::string await(std::string_view awaited, const std::function<bool(std::string_view)>& shows);
  /// Presses a key until `has_worked` is true of the screen. A dialog is drawn before it listens, and drops a
  /// key that comes in between.
  void press_until(std::string_view key, std::string_view awaited,
                   const std::function<bool(std::string_view)>& has_worked);
  void await_exit();

 private:
  /// False once the program has ended.
  bool draw_more(std::chrono::steady_clock::time_point deadline, std::string_view awaited);
  [[nodiscard]] std::string screen() const;

  Descriptor line_;
  std::unique_ptr<VTerm, void (*)(VTerm*)> emulator_;
  std::optional<Process> process_;
};

}  // namespace sandcheck::real
