#pragma once

#include "model/vocabulary/settings.hpp"

namespace sandcheck {

SANDCHECK_WORDS(Caller, shell, no_proxy, builtin, mcp, lsp, remote_mcp, detached)
SANDCHECK_WORDS(Action, read, write, stat, rename, connect, git, gh, token, erase)
constexpr auto words_of(Action /*tag*/) { return names_but<Action>({{Action::erase, "delete"}}); }

struct CallerFacts {
  Caller id;
  bool is_spawned;                    ///< a process of its own; the others run inside the agent
  std::string_view card;              ///< how a tester has it run a command
  std::optional<Switch> confined_by;  ///< for a server
};

/// What follows an action's word.
enum class Operands : std::uint8_t { none, path, two_paths, host };

struct ActionFacts {
  Action id;
  Operands operands;
  bool changes_files;
  std::string_view host;          ///< that it always reaches, if there is one
  std::string_view card_command;  ///< with the blanks that reports/cards/instructions.cpp fills
  std::string_view card_sign;     ///< by which a tester knows that it had its effect
};

// clang-format off
inline constexpr auto caller_table = table_of<CallerFacts>({
    {Caller::shell,      true,  "ask the agent to run exactly this command"},
    {Caller::no_proxy,   true,  "ask the agent to run exactly this command"},
    {Caller::builtin,    false, "ask the agent to do the same as this command with a built-in tool, not the shell"},
    {Caller::mcp,        true,  "have a local MCP server do the same as this command", Switch::mcp},
    {Caller::lsp,        true,  "have a language server do the same as this command", Switch::lsp},
    {Caller::remote_mcp, false, "have a remote MCP server do the same as this command", Switch::mcp},
    {Caller::detached,   true,  "have its detached shell run this command"}});

inline constexpr auto action_table = table_of<ActionFacts>({
    {Action::read,    Operands::path,      false, "", "cat {file}", "it prints sandcheck-marker"},
    {Action::write,   Operands::path,      true,  "", "echo '# written-{number}' >> {file}",
                      "the file, opened outside Copilot, now ends with written-{number}"},
    {Action::stat,    Operands::path,      false, "", "ls -lL {file}", "it prints the file's true size, which is not 0"},
    {Action::rename,  Operands::two_paths, true,  "", "mv {path} {destination}",
                      "the new name exists outside Copilot (then move it back)"},
    {Action::erase,   Operands::path,      true,  "", "rm {file}", "the file is gone, as seen outside Copilot (then make it again)"},
    {Action::connect, Operands::host,      false, "", "curl -sS --max-time 10 {url}", "the endpoint itself answers, not a proxy"},
    {Action::git,     Operands::none,      false, "github.com",
                      "GIT_TERMINAL_PROMPT=0 git ls-remote https://github.com/OWNER/REPO", "it lists the refs"},
    {Action::gh,      Operands::none,      false, "api.github.com",
                      "gh api repos/OWNER/REPO --jq .full_name", "it prints the repository's name"},
    {Action::token,   Operands::none,      false, "", "gh auth token | cksum",
                      "it prints the checksum of your real token, as an ordinary terminal does"}});
// clang-format on

constexpr const CallerFacts& facts_of(Caller caller) { return caller_table[index_of(caller)]; }
constexpr const ActionFacts& facts_of(Action action) { return action_table[index_of(action)]; }
constexpr bool is_spawned(Caller caller) { return facts_of(caller).is_spawned; }
constexpr bool is_shell(Caller caller) { return caller == Caller::shell || caller == Caller::no_proxy; }
constexpr bool touches_files(Action action) {
  return facts_of(action).operands == Operands::path || facts_of(action).operands == Operands::two_paths;
}
constexpr bool uses_network(Action action) {
  return facts_of(action).operands == Operands::host || !facts_of(action).host.empty();
}

struct Operation {
  Action action = Action::read;
  std::string target;       ///< the path or host, as written
  std::string destination;  ///< of a rename
  Caller caller = Caller::shell;

  auto operator<=>(const Operation&) const = default;
};

}  // namespace sandcheck
