#include "real-backend/backends/copilot/saved_settings.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/json.hpp>

#include "real-backend/os/trouble.hpp"
#include "scenarios/settings/settings_file.hpp"

namespace sandcheck::real {
namespace {

/// Null if the file lacks the key.
boost::json::value value_at_key(const boost::json::value& file, std::string_view key) {
  boost::json::error_code lacking;
  const auto* value = file.find_pointer('/' + boost::replace_all_copy(std::string(key), ".", "/"), lacking);
  return value != nullptr ? *value : nullptr;
}

}  // namespace

Settings settings_in_saved_file(std::string_view text) {
  boost::json::parse_options lenient;
  lenient.allow_comments = lenient.allow_trailing_commas = lenient.allow_invalid_utf8 = true;
  boost::json::error_code error;
  const boost::json::value file = boost::json::parse(text, error, {}, lenient);
  if (error) throw Trouble("Copilot left a settings.json that is not JSON", std::string(text));
  Settings settings;
  settings.set_malformed(value_at_key(file, "sandbox.credentials.envVars").is_array());
  for (const Switch key : every<Switch>) {
    if (const auto value = value_at_key(file, key_of(key)); value.is_bool())
      settings.set(key, value.get_bool());
  }
  for (const List list : every<List>) {
    const boost::json::value value = value_at_key(file, key_of(list));
    if (!value.is_array()) continue;
    std::vector<std::string> entries;
    for (const boost::json::value& entry : value.get_array()) {
      if (entry.is_string()) entries.emplace_back(entry.get_string());
    }
    settings.assign(list, std::move(entries));
  }
  return settings;
}

std::string saved_file_with(const Settings& settings) {
  boost::json::object file = boost::json::parse(settings_json(settings, Side::project)).as_object();
  file["banner"] = "never";
  file["showTipsOnStartup"] = false;
  return boost::json::serialize(file);
}

}  // namespace sandcheck::real
