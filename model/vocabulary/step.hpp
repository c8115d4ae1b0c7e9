#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "model/vocabulary/settings.hpp"

namespace sandcheck {

enum class Caller : std::uint8_t { shell, no_proxy, builtin, mcp, lsp, remote_mcp };
constexpr auto words_of(Caller /*tag*/) {
  return word_list("shell", "no-proxy", "builtin", "mcp", "lsp", "remote-mcp");
}

/// A spawned caller is a process of its own; the others run inside the agent.
constexpr bool is_spawned(Caller caller) { return caller != Caller::builtin && caller != Caller::remote_mcp; }

enum class Action : std::uint8_t { read, write, stat, rename, connect, git, gh, token };
constexpr auto words_of(Action /*tag*/) {
  return word_list("read", "write", "stat", "rename", "connect", "git", "gh", "token");
}
constexpr bool touches_files(Action action) { return action <= Action::rename; }

struct Operation {
  Action action = Action::read;
  std::string target;       ///< the path or host, as written
  std::string destination;  ///< of a rename
  Caller caller = Caller::shell;

  auto operator<=>(const Operation&) const = default;
};

enum class Launch : std::uint8_t { plain, sandbox, no_sandbox, cloud, remote };
constexpr auto words_of(Launch /*tag*/) {
  return word_list("", "--sandbox", "--no-sandbox", "cloud", "remote");
}

enum class HostState : std::uint8_t { ok, broken, no_deny };
constexpr auto words_of(HostState /*tag*/) { return word_list("ok", "broken", "no-deny"); }

enum class Source : std::uint8_t { device, server };
constexpr auto words_of(Source /*tag*/) { return word_list("device", "server"); }

enum class Verb : std::uint8_t {
  // Settings, on `Step::side`. A bare `/sandbox on` is `project sandbox on`.
  set_switch,
  add,
  remove,
  load,
  // Managed settings only; `side` is `managed`.
  empty_list,
  unset_switch,
  unset_list,
  set_source,
  undetermined,
  resolved,
  clear,
  // The machine.
  set_host,
  link,
  // The observation `project sandbox`.
  show_default,
  // From here on a step names a session.
  start,
  close,
  resume,
  end,
  sandbox_on,
  sandbox_off,
  restart,
  re_enable,
  retry,
  cancel,
  run_once,
  disable_sandbox,
  operate,
  status,
  prompt,
  history
};
/// For the verbs of a session, the word that follows its name.
constexpr auto words_of(Verb /*tag*/) {
  return word_list("set", "add", "remove", "load", "empty", "unset switch", "unset list", "source",
                   "undetermined", "resolved", "clear", "host", "link", "project sandbox", "start", "close",
                   "resume", "end", "/sandbox on", "/sandbox off", "/restart-session", "re-enable", "retry",
                   "cancel", "run-once", "disable-sandbox", "operation", "status", "prompt", "history");
}

constexpr bool edits_settings(Verb verb) { return verb <= Verb::clear; }
constexpr bool names_session(Verb verb) { return verb >= Verb::start; }
constexpr bool is_observation(Verb verb) { return verb == Verb::show_default || verb >= Verb::status; }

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
