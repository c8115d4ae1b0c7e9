#pragma once

#include <boost/core/noncopyable.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/vocabulary/bad_input.hpp"
#include "scenarios/results/results.hpp"

namespace CLI {
class App;
}

namespace sandcheck::cli {

/// Where a command declares its flags. It keeps CLI11, which is slow to compile, in one file.
/// A name without dashes is a positional argument.
class Flags {
 public:
  explicit Flags(CLI::App& app) : app_(&app) {}

  void toggle(const std::string& name, bool& value, const std::string& help);
  void text(const std::string& name, const std::string& placeholder, std::optional<std::string>& value,
            const std::string& help);
  /// Repeatable.
  void texts(const std::string& name, const std::string& placeholder, std::vector<std::string>& values,
             const std::string& help);
  void number(const std::string& name, std::optional<std::uint64_t>& value, std::uint64_t least,
              std::uint64_t most, const std::string& help);
  /// A number with no unit is megabytes.
  void size(const std::string& name, std::optional<std::uint64_t>& bytes, const std::string& help);

  template <Worded Enum>
  void choice(const std::string& name, std::optional<Enum>& value, const std::string& help) {
    one_of(name, words<Enum>, [&value](std::size_t index) { value = every<Enum>[index]; }, help);
  }

  /// `choices` must outlive the parse.
  void one_of(const std::string& name, std::span<const std::string_view> choices,
              std::function<void(std::size_t)> take, const std::string& help);

 private:
  CLI::App* app_;
};

/// Throws BadInput, in the name of `flag`.
std::uint64_t whole_number(const std::string& flag, const std::string& given, std::uint64_t least,
                           std::uint64_t most);

class Command : boost::noncopyable {
 public:
  virtual ~Command() = default;

  virtual void declare(Flags& flags) = 0;
  /// May throw BadInput.
  virtual Exit run() = 0;
};

std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> generate_command();
std::unique_ptr<Command> sim_command();
std::unique_ptr<Command> replay_command();
std::unique_ptr<Command> explain_command();
std::unique_ptr<Command> audit_command();
std::unique_ptr<Command> diff_command();
std::unique_ptr<Command> judge_command();
std::unique_ptr<Command> report_command();
std::unique_ptr<Command> accept_command();
std::unique_ptr<Command> diagram_command();
std::unique_ptr<Command> doctor_command();

}  // namespace sandcheck::cli
