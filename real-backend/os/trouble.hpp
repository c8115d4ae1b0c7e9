#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace sandcheck::real {

/// Something that should work did not. The step is `inconclusive`, as with any other exception.
class Trouble : public std::runtime_error {
 public:
  explicit Trouble(const std::string& reason, std::string output = {})
      : std::runtime_error(reason), output_(std::move(output)) {}

  /// What the program at fault printed.
  [[nodiscard]] const std::string& output() const { return output_; }

 private:
  std::string output_;
};

/// The lab or the backend has no way to do this. The step is `unsupported`, and so is the rest of its
/// scenario.
class CannotStage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace sandcheck::real
