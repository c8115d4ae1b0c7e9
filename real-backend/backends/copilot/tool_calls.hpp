#pragma once

#include <string>

#include "real-backend/backends/copilot/model_server.hpp"
#include "real-backend/probe/command.hpp"

// The calls that the scripted model makes of Copilot's tools, and what their results say.

namespace sandcheck::real {

ToolCall shell_call(const std::string& line);
ToolCall detaching_call(const std::string& line);
ToolCall builtin_call(const ProbeCommand& command);
ToolCall mcp_call();
ToolCall lsp_call(const std::string& source_file);

/// A check in Copilot's own code turned the call down.
bool says_turned_down(std::string_view result);
/// The sandbox that a shell or a server needs did not start.
bool says_no_sandbox(std::string_view result);
/// Copilot drops its shells when it takes a new policy, also one that a call was about to use.
bool says_shell_is_gone(std::string_view result);
bool says_detached(std::string_view result);

}  // namespace sandcheck::real
