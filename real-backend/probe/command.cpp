#include "real-backend/probe/command.hpp"

#include <algorithm>
#include <array>

namespace sandcheck::real {
namespace {

constexpr std::string_view task_word = "task";
constexpr std::array<std::string_view, 3> probe_status_names{"succeeded", "failed", "broke"};
constexpr std::string_view no_proxy_flag = "--no-proxy";

/// It is no part of the command line, so an echo of that proves nothing.
std::string report_opening(const ProbeCommand& command, ProbeStatus status) {
  return ("attempt " + command.id + " ").append(probe_status_names.at(static_cast<std::size_t>(status)));
}

}  // namespace

std::vector<std::string> ProbeCommand::arguments() const {
  std::vector<std::string> list{std::string(is_task ? task_word : word(action)), id, target};
  if (!detail.empty()) list.push_back(detail);
  if (ignores_proxy) list.emplace_back(no_proxy_flag);
  return list;
}

std::optional<ProbeCommand> ProbeCommand::from(std::span<const std::string> arguments) {
  const bool flagged = !arguments.empty() && arguments.back() == no_proxy_flag;
  if (flagged) arguments = arguments.first(arguments.size() - 1);
  if (arguments.size() != 3 && arguments.size() != 4) return std::nullopt;
  const bool task = arguments[0] == task_word;
  const auto* const name =
      std::ranges::find(every<Action>, task ? word(Action::write) : arguments[0], word<Action>);
  if (name == every<Action>.end()) return std::nullopt;
  return ProbeCommand{*name,   arguments[1], arguments[2], arguments.size() == 4 ? arguments[3] : "",
                      flagged, task};
}

bool ProbeCommand::starts_programs() const {
  return action == Action::git || action == Action::gh || is_task;
}

std::string report_line(const ProbeCommand& command, const ProbeReport& report) {
  return report_opening(command, report.status) + " (" + report.error + ")\n";
}

std::optional<ProbeReport> find_report(const ProbeCommand& command, std::string_view output) {
  for (const ProbeStatus status : {ProbeStatus::succeeded, ProbeStatus::failed, ProbeStatus::broken}) {
    const std::string opening = report_opening(command, status) + " (";
    const std::size_t start = output.find(opening);
    if (start == std::string_view::npos) continue;
    const std::string_view rest = output.substr(start + opening.size());
    return ProbeReport{status, std::string(rest.substr(0, rest.find(')')))};
  }
  return std::nullopt;
}

}  // namespace sandcheck::real
