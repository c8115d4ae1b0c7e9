#pragma once

#include <memory>
#include <string>

#include "model/vocabulary/step.hpp"
#include "real-backend/os/descriptor.hpp"

namespace sandcheck::real {

/// One of the reference host's settings files, in Copilot's format.
class StoredSettings {
 public:
  StoredSettings(std::string path, Side side) : path_(std::move(path)), file_(path_), side_(side) {}

  void reset(const Settings& settings);
  void edit(const Step& step);
  /// Saves the edits so far, and reads the file.
  std::shared_ptr<const Settings> read();

 private:
  std::string path_;
  OpenFile file_;
  Side side_;
  Settings edited_;
  bool saved_ = false;
  std::string last_text_;
  std::shared_ptr<const Settings> last_read_;
};

}  // namespace sandcheck::real
