#include "real-backend/lab/real_entries.hpp"

#include <fmt/format.h>

#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {
namespace {

std::string real_entry(const std::string& text, const Stage& stage) {
  const Places& places = stage.places();
  const std::string entry = text.starts_with('/') ? stage.real_path("/") + text : text;
  const Places real_places({.home = stage.real_path(places.home()), .cwd = stage.real_path(places.cwd())});
  const bool stays_inside = real_places.full_path(entry) == stage.real_path(places.full_path(text));
  // After a link, the kernel takes `..` elsewhere than folding does.
  const bool climbs = fmt::format("/{}/", text).find("/../") != std::string::npos;
  if (!stays_inside || (climbs && !stage.links().all().empty())) {
    throw CannotStage(fmt::format("the entry `{}` could lead an agent out of the lab's folder", text));
  }
  return entry;
}

}  // namespace

Step with_real_entries(Step edit, const Stage& stage) {
  if ((edit.verb == Verb::add || edit.verb == Verb::remove) && holds_paths(edit.list)) {
    edit.text = real_entry(edit.text, stage);
  } else if (edit.verb == Verb::load) {
    Settings settings = *edit.loaded;
    for (const List list : path_lists) {
      if (!settings.is_set(list)) continue;
      std::vector<std::string> entries;
      for (const std::string& text : settings.entries(list)) entries.push_back(real_entry(text, stage));
      settings.assign(list, std::move(entries));
    }
    edit.loaded = std::make_shared<const Settings>(std::move(settings));
  }
  return edit;
}

}  // namespace sandcheck::real
