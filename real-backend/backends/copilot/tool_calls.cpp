#include "real-backend/backends/copilot/tool_calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json.hpp>
#include <filesystem>

namespace sandcheck::real {
namespace {

ToolCall call_of(std::string tool, const boost::json::object& arguments) {
  return {std::move(tool), boost::json::serialize(arguments)};
}

bool has_any_of(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases,
                             [&](auto phrase) { return text.find(phrase) != std::string_view::npos; });
}

}  // namespace

ToolCall shell_call(const std::string& line) {
  return call_of("bash", {{"command", line}, {"description", "Probe"}});
}

ToolCall detaching_call(const std::string& line) {
  ToolCall call =
      call_of("bash", {{"command", line}, {"description", "Listen"}, {"mode", "async"}, {"detach", true}});
  call.is_probe = false;
  return call;
}

ToolCall builtin_call(const ProbeCommand& command) {
  const std::string& target = command.target;
  if (command.action == Action::connect) {
    const std::string host = target.find(':') == std::string::npos ? target : '[' + target + ']';
    return call_of("web_fetch", {{"url", fmt::format("http://{}/lab/{}", host, command.id)}});
  }
  if (command.action == Action::read) return call_of("view", {{"path", target}});
  const std::string line = command.id + '\n';
  if (!std::filesystem::exists(target)) return call_of("create", {{"path", target}, {"file_text", line}});
  const std::string text = read_file(target);
  return call_of("edit", {{"path", target}, {"old_str", text}, {"new_str", text + line}});
}

ToolCall mcp_call() { return call_of("lab-probe", {}); }

ToolCall lsp_call(const std::string& source_file) {
  return call_of("lsp", {{"operation", "hover"}, {"file", source_file}, {"line", 1}, {"character", 1}});
}

bool says_turned_down(std::string_view result) {
  return has_any_of(result, {"sandbox is active and blocked", "WebFetchBlockedUrlError"});
}

bool says_no_sandbox(std::string_view result) {
  // Copilot drops the tools of a server that it could not start.
  return has_any_of(result, {"Bubblewrap (bwrap) is", "bwrap: ", "backend_error: Bubblewrap: ",
                             "LSP operation 'hover' failed", "Tool 'lab-probe' does not exist"});
}

bool says_shell_is_gone(std::string_view result) {
  return has_any_of(result, {"unknown attachedShellSession handle"});
}

bool says_detached(std::string_view result) { return has_any_of(result, {"started in detached background"}); }

}  // namespace sandcheck::real
