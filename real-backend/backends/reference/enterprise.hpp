#pragma once

#include "model/vocabulary/options.hpp"
#include "real-backend/backends/reference/stored_settings.hpp"

namespace sandcheck::real {

/// The managed settings, as they reach the reference host.
class Enterprise {
 public:
  explicit Enterprise(std::string path) : file_(std::move(path), Side::managed) {}

  void reset(const Settings& settings, const Options& options);
  void edit(const Step& step);

  /// Less what the design does not take from the file or its source.
  [[nodiscard]] const std::shared_ptr<const Settings>& settings() const { return settings_; }
  [[nodiscard]] bool is_undetermined() const { return undetermined_; }
  [[nodiscard]] bool requires_sandbox() const {
    return undetermined_ || settings_->get(Switch::sandbox) == true;
  }
  [[nodiscard]] bool is_unreadable() const { return undetermined_ || is_malformed_; }
  [[nodiscard]] bool is_on_device() const { return source_ == Source::device; }

 private:
  void take_in();

  StoredSettings file_;
  std::shared_ptr<const Settings> settings_;
  Source source_ = Source::device;
  bool undetermined_ = false;
  bool is_malformed_ = false;
  bool drops_rejected_ = false;
};

}  // namespace sandcheck::real
