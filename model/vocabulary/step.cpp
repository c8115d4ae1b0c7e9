#include "model/vocabulary/step.hpp"

#include <tuple>
#include <utility>

namespace sandcheck {

bool Step::operator==(const Step& other) const {
  const auto fields = [](const Step& step) {
    return std::tie(step.verb, step.side, step.key, step.on, step.list, step.source, step.host, step.launch,
                    step.session, step.text, step.operation);
  };
  return fields(*this) == fields(other) &&
         (loaded && other.loaded ? *loaded == *other.loaded : loaded == other.loaded);
}

namespace steps {

namespace {

void add_list_edits(std::vector<Step>& edits, Side side, List list, const Settings& from,
                    const Settings& to) {
  if (side == Side::managed && to.entries(list).empty()) {
    if (to.is_set(list) != from.is_set(list) || !from.entries(list).empty()) {
      edits.push_back(to.is_set(list) ? empty(list) : unset(list));
    }
    return;
  }
  for (const std::string& entry : to.entries(list)) {
    if (!from.contains(list, entry)) edits.push_back(add(side, list, entry));
  }
  for (const std::string& entry : from.entries(list)) {
    if (!to.contains(list, entry)) edits.push_back(remove(side, list, entry));
  }
}

}  // namespace

std::vector<Step> between(Side side, const Settings& from, const Settings& to) {
  std::vector<Step> edits;
  for (const Switch key : every<Switch>) {
    if (side == Side::managed && from.get(key) != to.get(key)) {
      edits.push_back(to.get(key).has_value() ? set(side, key, to.is_on(key)) : unset(key));
    } else if (exists_on(Side::project, key) && from.is_on(key) != to.is_on(key)) {
      edits.push_back(set(side, key, to.is_on(key)));
    }
  }
  for (const List list : every<List>) add_list_edits(edits, side, list, from, to);
  if (from.is_malformed() != to.is_malformed()) edits.push_back(syntax(side, to.is_malformed()));
  return edits;
}

}  // namespace steps

void apply_edit(Settings& settings, const Step& step) {
  switch (facts_of(step.verb).part) {
    case Part::one_switch:
      settings.set(step.key, step.verb == Verb::set_switch ? std::optional(step.on) : std::nullopt);
      break;
    case Part::one_entry:
      step.verb == Verb::add ? settings.add(step.list, step.text) : settings.remove(step.list, step.text);
      break;
    case Part::whole_list:
      step.verb == Verb::empty_list ? settings.assign(step.list, {}) : settings.unset(step.list);
      break;
    case Part::whole_file: settings = *step.loaded; break;
    case Part::syntax: settings.set_malformed(step.verb == Verb::malformed); break;
    case Part::all_managed: settings = {}; break;
    case Part::source:
    case Part::determination:
    case Part::host:
    case Part::fixtures:
    case Part::process:
    case Part::session:
    case Part::prompt:
    case Part::nothing: break;
  }
}

}  // namespace sandcheck
