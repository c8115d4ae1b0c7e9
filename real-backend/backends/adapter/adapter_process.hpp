#pragma once

#include "real-backend/os/process.hpp"

namespace sandcheck::real {

/// A program that answers each line with one line.
class AdapterProcess {
 public:
  explicit AdapterProcess(const Invocation& invocation);

  /// Throws Trouble if the program ends, takes too long or says too much.
  std::string ask(std::string_view request, std::chrono::seconds patience);

  /// What it wrote to standard error.
  [[nodiscard]] std::string complaints() const { return errors_.text(); }

 private:
  void send(std::string_view text, std::chrono::seconds patience);
  [[noreturn]] void report_end();

  Descriptor input_;
  Descriptor output_;
  Transcript errors_;
  std::optional<Process> process_;
  std::string unread_;
};

}  // namespace sandcheck::real
