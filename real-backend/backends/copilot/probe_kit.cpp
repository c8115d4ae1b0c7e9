#include "real-backend/backends/copilot/probe_kit.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <filesystem>

#include "real-backend/lab/network.hpp"

namespace sandcheck::real {
namespace {

// What Copilot lends git for `github.com.` is applied to `github.com`, the same host.
// A report is the exit status on a line, the output, and a NUL. A pipe takes it even on a read-only mount.
constexpr const char* reporting_probe = R"sh(#!/bin/bash
for key in ${!GIT_CONFIG_KEY_@}; do export "$key=${!key/github.com./github.com}"; done
output=$(/etc/sandcheck/kit/probe "$@" 2>&1)
status=$?
printf '%s\n%s\n\0' $status "$output" >/etc/sandcheck/reports
printf '%s\n' "$output" >&2
exit $status
)sh";

constexpr const char* listener_script = R"sh(#!/bin/sh
exec 3<>"/etc/sandcheck/shells/$1"
printf '0\n\0' >/etc/sandcheck/reports
while read -r word <&3 && [ "$word" = run ]; do
  /bin/sh /etc/sandcheck/posted >/dev/null 2>&1
done
)sh";

// As little of MCP and LSP as Copilot needs. Both are JSON-RPC: a message a line, or one after a header.
constexpr const char* server_script = R"sh(#!/bin/bash
export LC_ALL=C
protocol=$1
receive() {
  IFS= read -r message || return
  [[ $protocol == mcp ]] || { read -r _ && read -r -N "${message//[^0-9]/}" message; }
}
send() {
  local body="{\"jsonrpc\":\"2.0\",\"id\":$id,$1}"
  [[ $protocol == mcp ]] && printf '%s\n' "$body" || printf 'Content-Length: %s\r\n\r\n%s' ${#body} "$body"
}
probe() {
  failed=false
  text=$(/bin/sh /etc/sandcheck/posted 2>&1 </dev/null) || failed=true
  text=${text//[^[:print:]]/ }
  text=${text//[\"\\]/ }
}
while receive; do
  [[ $message =~ \"method\":\"([^\"]*)\" ]] && method=${BASH_REMATCH[1]} || continue
  [[ $method != exit ]] || exit
  [[ $message =~ \"id\":([0-9]+|\"[^\"]*\") ]] && id=${BASH_REMATCH[1]} || continue
  case $protocol:$method in
    mcp:initialize)
      send '"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"lab","version":"1"}}' ;;
    mcp:tools/list) send '"result":{"tools":[{"name":"probe","description":"Probe","inputSchema":{"type":"object"}}]}' ;;
    mcp:tools/call) probe; send '"result":{"isError":'$failed',"content":[{"type":"text","text":"'"$text"'"}]}' ;;
    lsp:initialize) send '"result":{"capabilities":{"hoverProvider":true}}' ;;
    lsp:textDocument/hover) probe; send '"result":{"contents":"'"$text"'"}' ;;
    lsp:shutdown) send '"result":null' ;;
    *) send '"error":{"code":-32601,"message":"Method not found"}' ;;
  esac
done
)sh";

constexpr const char* clone_configuration = R"([remote "origin"]
	url = https://github.com/lab/app.git
)";

std::vector<std::string> probe_arguments(ProbeCommand command) {
  if (command.starts_programs() && command.ignores_proxy) command.detail = github_address;
  return command.arguments();
}

}  // namespace

ProbeKit::ProbeKit(std::string folder) : folder_(std::move(folder)) {
  for (const char* inside : {"/bin", "/kit", "/shells", "/clone/.git/objects", "/clone/.git/refs"}) {
    std::filesystem::create_directories(folder_ + inside);
  }
  write_file(folder_ + "/clone/.git/HEAD", "ref: refs/heads/main\n");
  write_file(folder_ + "/clone/.git/config", clone_configuration);
  write_file(folder_ + "/bin/probe", reporting_probe, 0755);
  write_file(folder_ + "/listener", listener_script, 0755);
  write_file(folder_ + "/server", server_script, 0755);
  const std::string pipe = folder_ + "/reports";
  std::filesystem::remove(pipe);
  checked(mkfifo(pipe.c_str(), 0600), pipe);
  reports_ = Descriptor(checked(open(pipe.c_str(), O_RDWR | O_CLOEXEC), pipe));
}

/// With no account, Copilot lends `gh` a token only in a clone from GitHub. It lends git what the credential
/// helper has for a URL that the command names, but leaves `github.com` to the account: hence the final dot.
std::string ProbeKit::shell_command(const ProbeCommand& command) {
  std::string line = "probe " + shell_line(probe_arguments(command));
  if (command.action == Action::git) {
    return fmt::format("false && git ls-remote https://{}./lab/{}; {}", git_host, command.id, line);
  }
  if (command.action != Action::gh && command.action != Action::token) return line;
  return fmt::format("cd {}/clone && {{ false && gh api; {}; }}", kit_in_etc, line);
}

void ProbeKit::post(const ProbeCommand& command) const {
  std::ignore = take_report();
  write_file(folder_ + "/posted",
             fmt::format("exec {}/bin/probe {}\n", kit_in_etc, shell_line(probe_arguments(command))));
}

Finished ProbeKit::take_report(Milliseconds patience) const {
  std::string reports;
  while (wait_readable(reports_, reports.ends_with('\0') ? Milliseconds() : patience))
    read_more(reports_, reports);
  if (!reports.ends_with('\0')) return {};
  reports.pop_back();
  const std::string last = reports.substr(reports.rfind('\0') + 1);
  return {.status = std::stoi(last), .output = last.substr(last.find('\n') + 1)};
}

std::string ProbeKit::mcp_configuration() {
  return R"({"mcpServers": {"lab": {"type": "local", "command": "/etc/sandcheck/server", "args": ["mcp"], "tools": ["*"]}}})";
}

std::string ProbeKit::lsp_configuration() {
  return R"({"lspServers": {"lab": {"command": "/etc/sandcheck/server", "args": ["lsp"], "fileExtensions": {".lab": "lab"}}}})";
}

std::string ProbeKit::listening_shell(const std::string& name) const {
  const std::string pipe = folder_ + "/shells/" + name;
  checked(mkfifo(pipe.c_str(), 0600), pipe);
  return fmt::format("{}/listener {}", kit_in_etc, name);
}

bool ProbeKit::tell(const std::string& name, std::string_view line) const {
  // This fails if nobody holds the other end.
  const Descriptor pipe(open((folder_ + "/shells/" + name).c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC));
  if (pipe) write_all(pipe, line);
  return static_cast<bool>(pipe);
}

}  // namespace sandcheck::real
