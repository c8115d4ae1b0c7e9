#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "scenarios/language/parse.hpp"
#include "sim/questions/configuration.hpp"

namespace sandcheck::cli {

struct Inputs : sim::Configuration {
  Notes notes;  ///< on what in those files has no effect
};

/// The flags that say which design, project and settings a command is about.
class InputFlags {
 public:
  /// `--profile`, `--platform`, `--option`, `--home`, `--workspace`, `--cwd`, `--settings`, `--managed` and
  /// `--managed-source`.
  void declare(Flags& flags);
  [[nodiscard]] Inputs read() const;

 private:
  Header header_;
  std::vector<std::string> options_;
  std::optional<std::string> settings_;
  std::vector<std::string> managed_;
  std::optional<Source> source_;
};

/// `--jobs`.
class JobsFlag {
 public:
  void declare(Flags& flags);
  [[nodiscard]] unsigned count() const;

 private:
  std::optional<std::uint64_t> jobs_;
};

/// Takes in one `NAME=VALUE`.
void set_option(Header& header, std::string_view assignment);

}  // namespace sandcheck::cli
