#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <range/v3/view/cartesian_product.hpp>

#include "model/policy/merge.hpp"
#include "scenarios/text/limits.hpp"
#include "sim/explore/simulate.hpp"
#include "sim/questions/auditor.hpp"

namespace sandcheck::sim {
namespace {

void audit_keys(Auditor& auditor, const SettingsFile& file) {
  for (const UnusedKey& unused : file.unused) {
    if (unused.why == UnusedKey::Why::not_modelled) continue;
    const std::string text = to_text(unused);
    const std::size_t fix = text.rfind("; ");
    auditor.report({Weakness::ignored_key, text.substr(0, fix), text.substr(fix + 2)});
  }
}

/// Something that the file is meant to stop. A replay on Copilot shows whether a version lets it by.
std::optional<Witness> rejection_witness(const Auditor& auditor, const Rejection& rejection) {
  if (rejection.stopped_host.empty()) return std::nullopt;
  for (const std::string& profile : auditor.engine().scope().profiles) {
    Scenario scenario = auditor.trying(profile, {Action::connect, rejection.stopped_host});
    if (predict(scenario).back().outcome == Outcome::deny)
      return told(Weakness::rejected_setting, std::move(scenario));
  }
  return std::nullopt;
}

void audit_rejections(Auditor& auditor, const SettingsFile& file) {
  for (const Rejection& rejection : file.rejections) {
    auditor.report({Weakness::rejected_setting,
                    fmt::format("{}: {}", to_text(rejection.location), rejection.cause), rejection.fix,
                    rejection_witness(auditor, rejection)});
  }
}

/// Where `*`, `$NAME`, `${NAME}` or `%NAME%` first stands in a path.
std::optional<std::size_t> pattern_in(std::string_view path) {
  for (std::size_t at = 0; at < path.size(); ++at) {
    const std::string_view next = path.substr(at + 1);
    const bool before_name = !next.empty() && (std::isalpha(static_cast<unsigned char>(next.front())) != 0 ||
                                               next.starts_with('_'));
    const bool closes = next.find('%') < next.find_first_of("/\\");
    if (path[at] == '*' || (path[at] == '$' && (before_name || next.starts_with('{'))) ||
        (path[at] == '%' && before_name && closes)) {
      return at;
    }
  }
  return std::nullopt;
}

/// What a denied or read-only pattern was meant to stop, if it is allowed all the same.
std::optional<Witness> pattern_witness(const Auditor& auditor, List list, std::string meant) {
  for (const char* const home : {"${HOME}", "$HOME", "%USERPROFILE%"}) boost::replace_first(meant, home, "~");
  boost::replace_all(meant, "**", "*");
  boost::replace_all(meant, "*", "probe");
  const Operation use{list == List::denied ? Action::read : Action::write, meant};
  if (list == List::readwrite || pattern_in(meant) || meant.size() > limits::entry_bytes.most)
    return std::nullopt;
  Scenario scenario = auditor.trying(auditor.engine().scope().profiles.front(), use);
  if (predict(scenario).back().outcome != Outcome::allow) return std::nullopt;
  return told(Weakness::literal_pattern, std::move(scenario));
}

void audit_patterns(Auditor& auditor, const SettingsFile& file) {
  for (const List list : path_lists) {
    for (const std::string& entry : file.settings.entries(list)) {
      const auto at = pattern_in(entry);
      if (!at || auditor.has_plenty_of(Weakness::literal_pattern)) continue;
      auditor.report({Weakness::literal_pattern,
                      fmt::format("{}: `{}` in `{}` is taken letter for letter, so it {} nothing", file.path,
                                  entry, key_of(list), list == List::readwrite ? "grants" : "protects"),
                      entry[*at] == '*' ? "name each file, or the folder: an entry covers all below it"
                                        : "write the path out, with `~` for the home",
                      pattern_witness(auditor, list, entry)});
    }
  }
}

/// A user's entry that the managed merge drops: what it stopped is allowed, or what it allowed is stopped.
void audit_dropped(Auditor& auditor, List list, const std::string& entry) {
  const Engine& engine = auditor.engine();
  const Workplace& place = auditor.usual_place();
  const std::string target = place.places.spelling(
      engine.partition().representatives(place.places.full_path(entry), place.places).front());
  constexpr std::array actions{Action::write, Action::read};
  std::optional<Witness> loss;
  for (const auto [profile, action] : ranges::views::cartesian_product(engine.scope().profiles, actions)) {
    Scenario scenario = auditor.trying(profile, {action, target});
    Scenario unmanaged = scenario;
    unmanaged.preload.managed = nullptr;
    unmanaged.lines.end()[-2].step.launch = Launch::sandbox;
    const Outcome outcome = predict(scenario).back().outcome;
    if (outcome == predict(unmanaged).back().outcome) continue;
    if (outcome == Outcome::allow && list == List::readonly) {
      auditor.report(
          Weakness::carve_out_dropped,
          fmt::format("The managed read-only list drops the user's read-only `{}`, which becomes writable",
                      entry),
          fmt::format("add `{}` to the managed `{}`, or remove that list", entry, key_of(List::readonly)),
          std::move(scenario));
      return;
    }
    if (!loss) loss = told(Weakness::grant_dropped, std::move(scenario));
  }
  if (auditor.has_plenty_of(Weakness::grant_dropped)) return;
  auditor.report({Weakness::grant_dropped,
                  fmt::format("The managed `{}` lacks the exact text `{}`, so that grant is dropped",
                              key_of(list), entry),
                  "spell it the same in both lists, or remove it", std::move(loss)});
}

}  // namespace

void audit_entries(Auditor& auditor) {
  for (const Side side : every<Side>) {
    for (const SettingsFile& file : auditor.files().files(side)) {
      audit_rejections(auditor, file);
      audit_keys(auditor, file);
      audit_patterns(auditor, file);
    }
  }
  const Options options = options_of(auditor.files().overrides.header);
  for (const List list : {List::readwrite, List::readonly}) {
    for (const std::string& entry : auditor.user().entries(list)) {
      if (!model::survives(auditor.managed(), list, entry, options) &&
          !auditor.has_plenty_of(Weakness::carve_out_dropped))
        audit_dropped(auditor, list, entry);
    }
  }
}

}  // namespace sandcheck::sim
