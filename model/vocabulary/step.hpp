#pragma once

#include <cstdint>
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
  std::string text;                        ///< a list entry, the file to load as written, or a link's path
  Operation operation;                     ///< `target` is also a link's target
  std::shared_ptr<const Settings> loaded;  ///< what the file of a `load` holds

  bool operator==(const Step& other) const;
};

/// Steps, spelt much as the language spells them.
namespace steps {
Step set(Side side, Switch key, bool on);
Step add(Side side, List list, std::string entry);
Step remove(Side side, List list, std::string entry);
Step empty(List list);
Step unset(Switch key);
Step unset(List list);
Step source(Source source);
/// `undetermined`, `resolved` or `clear`.
Step managed(Verb verb);
Step host(HostState state);
Step link(std::string path, std::string target);
Step show_default();
Step start(std::string session, Launch launch = Launch::plain);
/// A step or observation of a session that takes no argument.
Step in(std::string session, Verb verb);
Step operate(std::string session, Operation operation);

/// The fewest plain edits that turn one side's settings from `from` into `to`.
std::vector<Step> between(Side side, const Settings& from, const Settings& to);
}  // namespace steps

/// Carries out a step that edits switches or lists; any other leaves `settings` as it is.
void apply_edit(Settings& settings, const Step& step);

}  // namespace sandcheck
