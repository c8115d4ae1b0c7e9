#include "scenarios/language/fixtures.hpp"

namespace sandcheck {

Fixtures::Fixtures(const Scenario& scenario) : places_(scenario.header) {
  for (const auto& [step, expected, number] : scenario.lines) {
    if (step.verb == Verb::missing) links_.add_missing(places_.full_path(step.text));
    if (step.verb == Verb::link)
      links_.add(places_.full_path(step.text), places_.full_path(step.operation.target));
  }
  add(places_.workspace(), true);
  add(places_.cwd(), true);
  add_entries(scenario.preload.project.get());
  add_entries(scenario.preload.managed.get());
  for (const Line& line : scenario.lines) add_paths_of(line.step);
}

void Fixtures::add(std::string_view path, bool is_folder) {
  const std::string end = links_.follow(places_.full_path(path)).end;
  if (links_.is_missing(end)) {
    if (parent_of(end) != end) add(parent_of(end), true);
    return;
  }
  // A real repository has a `config` file.
  is_folder_[end] |= is_folder || !(is_named_like_a_file(end) || end.ends_with("/.git/config"));
  for (std::string_view above = end; parent_of(above) != above;) {
    above = parent_of(above);
    const auto [known, is_new] = is_folder_.insert_or_assign(std::string(above), true);
    if (!is_new) break;
  }
}

void Fixtures::add_entries(const Settings* settings) {
  if (settings == nullptr) return;
  for (const List list : path_lists) {
    for (const std::string& entry : settings->entries(list)) add(entry);
  }
}

void Fixtures::add_paths_of(const Step& step) {
  const auto add_parent = [&](const std::string& path) { add(parent_of(places_.full_path(path)), true); };
  add_entries(step.loaded.get());
  if (step.verb == Verb::link) add_parent(step.text);
  if (!step.text.empty() && !step.loaded && holds_paths(step.list)) add(step.text);
  if (step.verb == Verb::operate && touches_files(step.operation.action)) add(step.operation.target);
  if (!step.operation.destination.empty()) add_parent(step.operation.destination);
}

}  // namespace sandcheck
