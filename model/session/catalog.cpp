#include "model/session/catalog.hpp"

#include <utility>

#include "model/policy/merge.hpp"
#include "model/policy/reading.hpp"

namespace sandcheck::model {
namespace {

std::size_t weight_of(const Settings& settings) {
  std::size_t weight = 1;
  for (const List list : every<List>) weight += settings.entries(list).size();
  return weight;
}

Settings without(Settings settings, std::initializer_list<Switch> keys) {
  for (const Switch key : keys) settings.set(key, std::nullopt);
  return settings;
}

}  // namespace

const Settings* Catalog::intern(Settings settings) {
  const auto [place, is_new] = settings_.insert(std::move(settings));
  if (is_new) weight_ += weight_of(*place);
  return &*place;
}

const Memory* Catalog::intern(const Memory& memory) {
  if (memory == no_memory) return &no_memory;
  const auto [place, is_new] = memories_.insert(memory);
  if (is_new) ++weight_;
  return &*place;
}

const Request* Catalog::request_for(const Operation& operation) {
  const Request*& known = requests_by_operation_[operation];
  if (known == nullptr) known = &requests_.emplace_back(operation, site_);
  return known;
}

template <class Make>
const Settings* Catalog::derived(Derivation how, const Settings* left, const Settings* right,
                                 const Make& make) {
  const Settings*& known = derived_[{how, left, right}];
  if (known == nullptr) known = intern(make());
  return known;
}

const Settings* Catalog::as_read(const Settings* saved) {
  if (site_.options.has("rejected-user-file applied")) return saved;
  return derived(Derivation::as_read, saved, nullptr,
                 [&] { return is_void(*saved, site_.options) ? Settings() : *saved; });
}

const Settings* Catalog::strictest_of(const Settings* left, const Settings* right) {
  if (left == nullptr || left == right) return right;
  if (right == nullptr) return left;
  return derived(Derivation::strictest, left, right, [&] { return strictest(std::array{*left, *right}); });
}

const Settings* Catalog::with_folders(const Settings* held, const Settings* added) {
  if (added == nullptr) return held;
  return derived(Derivation::with_folders, held, added, [&] {
    Settings both = *held;
    for (const std::string& folder : added->entries(List::readwrite)) both.add(List::readwrite, folder);
    return both;
  });
}

const Settings* Catalog::without_requirement(const Settings* managed) {
  return derived(Derivation::optional, managed, nullptr,
                 [&] { return without(*managed, {Switch::sandbox, Switch::fail_closed}); });
}

const Settings* Catalog::bare() {
  return derived(Derivation::bare, nullptr, nullptr, [] {
    Settings settings;
    for (const Switch key : {Switch::bypass, Switch::git, Switch::gh}) settings.set(key, false);
    return settings;
  });
}

const Settings* Catalog::under(const Settings* user, const Settings* managed) {
  return derived(Derivation::under, user, managed, [&] {
    return merged_settings(*user, managed == nullptr ? *none_ : *managed, site_.options);
  });
}

const Settings* Catalog::for_servers(const Settings* merged) {
  return derived(Derivation::for_servers, merged, nullptr,
                 [&] { return without(*merged, {Switch::bypass, Switch::git, Switch::gh, Switch::lsp}); });
}

const Settings* Catalog::for_verdicts(const Settings* settings) {
  return derived(Derivation::for_verdicts, settings, nullptr, [&] {
    using enum Switch;
    return without(*settings, {sandbox, fail_closed, bypass, mcp, lsp});
  });
}

const Settings* Catalog::own_settings(const Session& session) {
  return with_folders(session.memory->handed == Handed::bare ? bare() : session.held, session.memory->added);
}

const Settings* Catalog::managed_over(const Shared& shared, const Session& session) {
  const Memory& memory = *session.memory;
  const Settings* earlier =
      memory.handed == Handed::bare ? memory.floor : strictest_of(memory.floor, memory.loaded);
  return strictest_of(earlier, shared.binding);
}

const Settings* Catalog::delivered(const Shared& shared) {
  if (shared.source == Source::device) return shared.managed;
  return derived(Derivation::from_server, shared.managed, nullptr,
                 [&] { return as_delivered(*shared.managed, shared.source); });
}

Shared Catalog::after_project_edit(Shared shared, const Step& step) {
  Settings project = settings_of(shared, Side::project);
  apply_edit(project, step);
  shared.default_on = project.is_on(Switch::sandbox);
  // A project cannot tell unset from the factory value, so only one spelling of each policy is kept.
  for (const Switch key : every<Switch>) {
    if (!facts_of(key).factory || project.is_on(key)) project.set(key, std::nullopt);
  }
  for (const List list : every<List>) {
    if (project.entries(list).empty()) project.unset(list);
  }
  shared.saved = intern(std::move(project));
  return shared;
}

Shared Catalog::after(Shared shared, const Step& step) {
  shared = edited(shared, step);
  if (step.side != Side::managed) return shared;
  const Settings* const managed = shared.binding = delivered(shared);
  if (site_.options.has("rejected-managed applied")) return shared;
  shared.binding = derived(shared.undetermined ? Derivation::provisional : Derivation::binding, managed,
                           nullptr, [&] { return as_binding(*managed, shared.undetermined, site_.options); });
  return shared;
}

Shared Catalog::edited(Shared shared, const Step& step) {
  switch (facts_of(step.verb).part) {
    case Part::host: return on_host(shared, step.host);
    case Part::all_managed: return unmanaged(shared, none_);
    case Part::source: shared.source = step.source; return shared;
    case Part::determination: shared.undetermined = step.verb == Verb::undetermined; return shared;
    case Part::fixtures:
      step.verb == Verb::link ? site_.add_link(step.text, step.operation.target)
                              : site_.add_missing(step.text);
      requests_by_operation_.clear();
      return shared;
    case Part::one_switch:
    case Part::one_entry:
    case Part::whole_list:
    case Part::syntax:
    case Part::whole_file: break;
    case Part::process:
    case Part::session:
    case Part::prompt:
    case Part::nothing: return shared;
  }
  if (step.side == Side::project) return after_project_edit(shared, step);
  Settings managed = *shared.managed;
  apply_edit(managed, step);
  shared.managed = intern(std::move(managed));
  return shared;
}

void Catalog::keep_only(const Shared& shared, std::span<const Session> sessions) {
  std::unordered_set<const void*> kept{none_, shared.saved, shared.managed, shared.binding};
  for (const Session& session : sessions) {
    const Memory& memory = *session.memory;
    kept.insert({session.held, &memory, memory.floor, memory.loaded, memory.handed_under, memory.added,
                 memory.server_terms, memory.server_held, memory.server_managed});
  }
  const auto is_unused = [&](const auto& one) { return !kept.contains(&one); };
  derived_.clear();
  std::erase_if(settings_, is_unused);
  std::erase_if(memories_, is_unused);
  weight_ = memories_.size();
  for (const Settings& settings : settings_) weight_ += weight_of(settings);
}

Settings settings_of(const Shared& shared, Side side) {
  if (side == Side::managed) return *shared.managed;
  Settings settings = *shared.saved;
  settings.set(Switch::sandbox, shared.default_on);
  return settings;
}

}  // namespace sandcheck::model
