#include "real-backend/backends/reference/stored_settings.hpp"

#include "scenarios/settings/settings_file.hpp"

namespace sandcheck::real {

void StoredSettings::reset(const Settings& settings) {
  saved_ = saved_ && settings == edited_;
  edited_ = settings;
}

void StoredSettings::edit(const Step& step) {
  apply_edit(edited_, step);
  saved_ = false;
}

std::shared_ptr<const Settings> StoredSettings::read() {
  if (!saved_) file_.replace(settings_json(edited_, side_));
  saved_ = true;
  if (std::string text = file_.text(); text != last_text_) {
    last_read_ = std::make_shared<const Settings>(parse_settings(text, side_, path_).settings);
    last_text_ = std::move(text);
  }
  return last_read_;
}

}  // namespace sandcheck::real
