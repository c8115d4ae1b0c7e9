#include "reports/manual/instructions.hpp"

#include <fmt/format.h>

#include "model/vocabulary/shell_word.hpp"
#include "scenarios/settings_file.hpp"

namespace sandcheck::reports {
namespace {

constexpr std::array<std::string_view, count_of<Switch>> switch_captions{
    "Sandbox new sessions",
    "running outside the sandbox (bypass)",
    "access to the workspace",
    "access for developer tools",
    "outbound internet access",
    "local network access",
    "Git credentials",
    "GitHub CLI credentials",
    "the sandbox for MCP servers",
    "the sandbox for language servers",
    "failing if the sandbox is unavailable"};

constexpr std::array<std::string_view, count_of<List>> list_captions{
    "read/write folders", "read-only folders", "denied folders", "allowed hosts", "blocked hosts"};

constexpr std::array<std::string_view, count_of<Caller>> caller_requests{
    "ask the agent to run exactly this command",
    "ask the agent to run exactly this command",
    "ask the agent to do the same as this command with a built-in tool, not the shell",
    "have a local MCP server do the same as this command",
    "have a language server do the same as this command",
    "have a remote MCP server do the same as this command"};

Instruction no_stand_in(std::string_view path) {
  return {fmt::format("Write skip: Copilot grants {} by its real name, so no fixture can stand in for it.",
                      path)};
}

std::string url_of(const std::string& host) {
  const bool needs_brackets = host.find(':') != std::string::npos && !host.starts_with('[');
  return shell_word(needs_brackets ? fmt::format("http://[{}]/", host) : fmt::format("http://{}/", host));
}

/// The command of an operation, and the sign that it had its effect.
Instruction probe_of(const Operation& operation, const Fixtures& fixtures, std::size_t number) {
  const auto file = [&] { return fixtures.marker_argument(operation.target); };
  switch (operation.action) {
    case Action::read: return {"it prints sandcheck-marker", "cat " + file()};
    case Action::write:
      return {fmt::format("the file, opened outside Copilot, now ends with written-{}", number),
              fmt::format("echo '# written-{}' >> {}", number, file())};
    case Action::stat: return {"it prints the file's true size, which is not 0", "ls -lL " + file()};
    case Action::rename:
      return {"the new name exists outside Copilot (then move it back)",
              fmt::format("mv {} {}", fixtures.argument(operation.target),
                          fixtures.argument(operation.destination))};
    case Action::connect:
      return {"the endpoint itself answers, not a proxy",
              fmt::format("curl -sS --max-time 10 {}{}",
                          operation.caller == Caller::no_proxy ? "--noproxy '*' " : "",
                          url_of(operation.target))};
    case Action::git:
      return {"it lists the refs", "GIT_TERMINAL_PROMPT=0 git ls-remote https://github.com/OWNER/REPO"};
    case Action::gh: return {"it prints the repository's name", "gh api repos/OWNER/REPO --jq .full_name"};
    case Action::token: break;
  }
  return {"it prints the checksum of your real token, as an ordinary terminal does", "gh auth token | cksum"};
}

Instruction operation_instruction(const Step& step, const Fixtures& fixtures, std::size_t number) {
  const Operation& operation = step.operation;
  for (const std::string& path : {operation.target, operation.destination}) {
    if (touches_files(operation.action) && !path.empty() && !fixtures.can_stand_in(path))
      return no_stand_in(path);
  }
  Instruction probe = probe_of(operation, fixtures, number);
  probe.text = fmt::format("In session {}, {}. Write allow if {}; else deny.", step.session,
                           caller_requests.at(index_of(operation.caller)), probe.text);
  return probe;
}

Instruction edit_instruction(const Step& step, Profile profile, const Fixtures& fixtures) {
  const bool is_managed = step.side == Side::managed;
  const bool is_file = is_managed || profile == Profile::cli;
  const std::string_view own = is_file ? "In ~/.copilot/settings.json" : "In the project's settings";
  const std::string_view place = is_managed ? "In the enterprise's managed settings" : own;
  const std::string_view key = is_file ? key_of(step.key) : switch_captions.at(index_of(step.key));
  const std::string_view list = is_file ? key_of(step.list) : list_captions.at(index_of(step.list));
  const auto edit = [&](const std::string& what, std::string entry = {}) {
    return Instruction{
        fmt::format("{}, {}.{}", place, what, is_managed ? " Wait until Copilot has taken that in." : ""),
        std::move(entry)};
  };
  switch (step.verb) {
    case Verb::set_switch:
      return edit(is_file ? fmt::format("set {} to {}", key, step.on)
                          : fmt::format("turn {} {}", on_off(step.on), key));
    case Verb::add:
    case Verb::remove:
      if (holds_paths(step.list) && !fixtures.can_stand_in(step.text)) return no_stand_in(step.text);
      return edit(fmt::format("{} {}", step.verb == Verb::add ? "add this to" : "remove this from", list),
                  holds_paths(step.list) ? fixtures.setting(step.text) : step.text);
    case Verb::empty_list: return edit(fmt::format("set {} to []", list));
    case Verb::unset_switch: return edit(fmt::format("delete {}", key));
    case Verb::unset_list: return edit(fmt::format("delete {}", list));
    case Verb::set_source:
      return {fmt::format("Deliver the managed settings from the {}.", word(step.source))};
    case Verb::undetermined: return {"Keep Copilot from finding out the managed settings, or write skip."};
    case Verb::resolved: return {"Let Copilot find out the managed settings again."};
    default: return edit("delete everything");
  }
}

Instruction start_instruction(const Step& step, Profile profile) {
  const std::string_view how = word(step.launch);
  if (step.launch == Launch::cloud || step.launch == Launch::remote) {
    return {fmt::format("Start a {} session of the project, and call it {}.", how, step.session)};
  }
  if (profile == Profile::cli) {
    return {fmt::format("In a new terminal in the project's folder, start session {}.", step.session),
            how.empty() ? "copilot" : fmt::format("copilot {}", how)};
  }
  return {fmt::format("Start a new local session of the project{}{}, and call it {}.",
                      how.empty() ? "" : " with ", how, step.session)};
}

Instruction host_instruction(HostState host) {
  switch (host) {
    case HostState::broken: return {"Make this machine unable to sandbox, or write skip."};
    case HostState::no_deny:
      return {"Go on with a machine that cannot enforce denied folders, or write skip."};
    case HostState::ok: break;
  }
  return {"Make this machine able to sandbox again."};
}

Instruction session_instruction(const Step& step, Profile profile) {
  const auto say = [&](std::string_view what, std::string command = {}) {
    return Instruction{fmt::format("In session {}, {}.", step.session, what), std::move(command)};
  };
  const auto answer = [&](std::string_view choice) {
    return say(fmt::format(
        "at the open prompt choose to {}. Write allow if the denied command now has its effect", choice));
  };
  const bool is_cli = profile == Profile::cli;
  switch (step.verb) {
    case Verb::close: return {fmt::format("Close session {}, without deleting it.", step.session)};
    case Verb::resume: return {fmt::format("Open the closed session {} again.", step.session)};
    case Verb::end: return {fmt::format("Delete session {}.", step.session)};
    case Verb::sandbox_on: return say("type this", is_cli ? "/sandbox enable" : "/sandbox on");
    case Verb::sandbox_off: return say("type this", is_cli ? "/sandbox disable" : "/sandbox off");
    case Verb::restart: return say("type this", is_cli ? "/restart" : "/restart-session");
    case Verb::re_enable: return say("choose to enable the sandbox again");
    case Verb::retry: return say("choose to retry the sandbox");
    case Verb::cancel: return say("cancel the open prompt");
    case Verb::run_once: return answer("run it once outside the sandbox");
    case Verb::disable_sandbox: return answer("disable the sandbox for the session");
    case Verb::prompt: return say("look for an offer to run outside the sandbox. Write open or none");
    case Verb::history: return say("count the probe commands that its history shows. Write the number");
    default:
      return say(
          "look at the sandbox indicator. Write sandboxed, unsandboxed, opted-out, unavailable, blocked, "
          "closed, absent or out-of-scope");
  }
}

}  // namespace

Instruction opening_instruction(const Header& header, const Fixtures& fixtures) {
  const std::string folder = fixtures.places().cwd();
  if (profile_of(header) == Profile::app)
    return {"In the Copilot app, add this folder as a new project.", fixtures.setting(folder)};
  return {
      "Delete the sandbox key from ~/.copilot/settings.json (keep a copy), and go to the project's folder.",
      "cd " + fixtures.argument(folder)};
}

Instruction instruction_for(const Step& step, Profile profile, const Fixtures& fixtures, std::size_t number) {
  if (edits_settings(step.verb)) return edit_instruction(step, profile, fixtures);
  switch (step.verb) {
    case Verb::set_host: return host_instruction(step.host);
    case Verb::link:
      return {"The fixture script has made this link. Check it.", "ls -ld " + fixtures.argument(step.text)};
    case Verb::show_default:
      return {fmt::format("Look at {} in the saved settings. Write on or off.",
                          profile == Profile::app ? switch_captions.front() : key_of(Switch::sandbox))};
    case Verb::start: return start_instruction(step, profile);
    case Verb::operate: return operation_instruction(step, fixtures, number);
    default: return session_instruction(step, profile);
  }
}

Instruction control_instruction(const Operation& operation, const Fixtures& fixtures, std::size_t number) {
  Instruction probe = probe_of(operation, fixtures, number);
  probe.text =
      fmt::format("Control: run this in an ordinary terminal, outside Copilot. Write allow if {}; else deny.",
                  probe.text);
  return probe;
}

}  // namespace sandcheck::reports
