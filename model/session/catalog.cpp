#include "model/session/catalog.hpp"

#include <utility>

namespace sandcheck::model {
namespace {

std::size_t weight_of(const Settings& settings) {
  std::size_t weight = 1;
  for (const List list : every<List>) weight += settings.entries(list).size();
  return weight;
}

}  // namespace

const Settings* Catalog::intern(Settings settings) {
  const auto [place, is_new] = settings_.insert(std::move(settings));
  if (is_new) weight_ += weight_of(*place);
  return &*place;
}

Shared Catalog::after_project_edit(Shared shared, const Step& step) {
  Settings edited = settings_of(shared, Side::project);
  apply_edit(edited, step);
  shared.default_on = edited.is_on(Switch::sandbox);
  // A project cannot tell unset from the factory value, so only one spelling of each policy is kept.
  for (const Switch key : every<Switch>) {
    if (!facts_of(key).factory || edited.is_on(key)) edited.set(key, std::nullopt);
  }
  for (const List list : every<List>) {
    if (edited.entries(list).empty()) edited.unset(list);
  }
  shared.saved = intern(std::move(edited));
  return shared;
}

Shared Catalog::after(Shared shared, const Step& step) {
  switch (facts_of(step.verb).part) {
    case Part::host: return on_host(shared, step.host);
    case Part::all_managed: return unmanaged(shared, none_);
    case Part::source: shared.source = step.source; return shared;
    case Part::determination: shared.undetermined = step.verb == Verb::undetermined; return shared;
    case Part::fixtures:
      if (step.verb == Verb::link)
        site_.links.add(site_.places.full_path(step.text), site_.places.full_path(step.operation.target));
      return shared;
    case Part::one_switch:
    case Part::one_entry:
    case Part::whole_list:
    case Part::whole_file: break;
    case Part::process:
    case Part::session:
    case Part::prompt:
    case Part::nothing: return shared;
  }
  if (step.side == Side::project) return after_project_edit(shared, step);
  Settings edited = *shared.managed;
  apply_edit(edited, step);
  shared.managed = intern(std::move(edited));
  return shared;
}

void Catalog::keep_only(std::span<const Settings* const> in_use) {
  const std::unordered_set<const Settings*> kept(in_use.begin(), in_use.end());
  std::erase_if(settings_,
                [&](const Settings& settings) { return &settings != none_ && !kept.contains(&settings); });
  weight_ = 0;
  for (const Settings& settings : settings_) weight_ += weight_of(settings);
}

Settings settings_of(const Shared& shared, Side side) {
  if (side == Side::managed) return *shared.managed;
  Settings settings = *shared.saved;
  settings.set(Switch::sandbox, shared.default_on);
  return settings;
}

}  // namespace sandcheck::model
