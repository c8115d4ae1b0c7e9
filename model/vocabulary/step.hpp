#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/vocabulary/operation.hpp"
#include "model/vocabulary/settings.hpp"
#include "model/vocabulary/verbs.hpp"

namespace sandcheck {

SANDCHECK_WORDS(Launch, plain, sandbox, no_sandbox, cloud, remote)
constexpr auto words_of(Launch /*tag*/) {
  return names_but<Launch>(
      {{Launch::plain, ""}, {Launch::sandbox, "--sandbox"}, {Launch::no_sandbox, "--no-sandbox"}});
}

SANDCHECK_WORDS(HostState, ok, broken, no_deny)

SANDCHECK_WORDS(Source, device, server)

/// One line of the language, less its expected outcome. Fields that the verb does not use keep their
/// defaults.
struct Step {
  Verb verb = Verb::status;
  Side side = Side::project;
  Switch key = Switch::sandbox;
  bool on = false;
  List list = List::readwrite;
  Source source = Source::device;
  HostState host = HostState::ok;
  Launch launch = Launch::plain;
  std::string session;
  std::string text;                        ///< a list entry, the file to load as written, or a path
  Operation operation;                     ///< `target` is also a link's target
  std::shared_ptr<const Settings> loaded;  ///< what the file of a `load` holds

  bool operator==(const Step& other) const;
};

/// Steps, spelt much as the language spells them.
namespace steps {
inline Step set(Side side, Switch key, bool on) {
  return {.verb = Verb::set_switch, .side = side, .key = key, .on = on};
}
inline Step add(Side side, List list, std::string entry) {
  return {.verb = Verb::add, .side = side, .list = list, .text = std::move(entry)};
}
inline Step remove(Side side, List list, std::string entry) {
  return {.verb = Verb::remove, .side = side, .list = list, .text = std::move(entry)};
}
inline Step empty(List list) { return {.verb = Verb::empty_list, .side = Side::managed, .list = list}; }
inline Step unset(Switch key) { return {.verb = Verb::unset_switch, .side = Side::managed, .key = key}; }
inline Step unset(List list) { return {.verb = Verb::unset_list, .side = Side::managed, .list = list}; }
inline Step syntax(Side side, bool malformed) {
  return {.verb = malformed ? Verb::malformed : Verb::well_formed, .side = side};
}
inline Step source(Source source) {
  return {.verb = Verb::set_source, .side = Side::managed, .source = source};
}
/// `undetermined`, `resolved` or `clear`.
inline Step managed(Verb verb) { return {.verb = verb, .side = Side::managed}; }
inline Step host(HostState state) { return {.verb = Verb::set_host, .host = state}; }
inline Step link(std::string path, std::string target) {
  return {.verb = Verb::link, .text = std::move(path), .operation = {.target = std::move(target)}};
}
inline Step show_default() { return {.verb = Verb::show_default}; }
inline Step start(std::string session, Launch launch = Launch::plain) {
  return {.verb = Verb::start, .launch = launch, .session = std::move(session)};
}
/// A step or observation of a session that takes no argument.
inline Step in(std::string session, Verb verb) { return {.verb = verb, .session = std::move(session)}; }
inline Step operate(std::string session, Operation operation) {
  return {.verb = Verb::operate, .session = std::move(session), .operation = std::move(operation)};
}

/// The step, taken by this session if it is a session's.
inline Step by(const std::string& session, Step step) {
  if (names_session(step.verb)) step.session = session;
  return step;
}

/// The fewest plain edits that turn one side's settings from `from` into `to`.
std::vector<Step> between(Side side, const Settings& from, const Settings& to);
}  // namespace steps

/// Carries out a step that edits switches or lists; any other leaves `settings` as it is.
void apply_edit(Settings& settings, const Step& step);

}  // namespace sandcheck
