#include "reports/cards/instructions.hpp"

#include <fmt/format.h>

#include "model/vocabulary/shell_word.hpp"
#include "scenarios/settings/settings_file.hpp"

namespace sandcheck::reports {
namespace {

using namespace fmt::literals;

Instruction no_stand_in(std::string_view path) {
  return {fmt::format("Write skip: Copilot grants {} by its real name, so no fixture can stand in for it.",
                      path)};
}

std::string url_of(const std::string& host) {
  const bool needs_brackets = host.find(':') != std::string::npos && !host.starts_with('[');
  return shell_word(needs_brackets ? fmt::format("http://[{}]/", host) : fmt::format("http://{}/", host));
}

/// The command of an operation, and the sign that it had its effect.
Instruction probe_of(const Operation& operation, const StandIns& stand_ins, std::size_t number) {
  const ActionFacts& facts = facts_of(operation.action);
  const auto fill = [&](std::string_view text) {
    return fmt::format(
        fmt::runtime(text), "number"_a = number, "file"_a = stand_ins.marker_argument(operation.target),
        "path"_a = stand_ins.argument(operation.target),
        "destination"_a = stand_ins.argument(operation.destination),
        "url"_a = (operation.caller == Caller::no_proxy ? "--noproxy '*' " : "") + url_of(operation.target));
  };
  return {fill(facts.card_sign), fill(facts.card_command)};
}

Instruction operation_instruction(const Step& step, const StandIns& stand_ins, std::size_t number) {
  const Operation& operation = step.operation;
  for (const std::string& path : {operation.target, operation.destination}) {
    if (touches_files(operation.action) && !path.empty() && !stand_ins.can_stand_in(path))
      return no_stand_in(path);
  }
  Instruction probe = probe_of(operation, stand_ins, number);
  probe.text = fmt::format("In session {}, {}. Write allow if {}; else deny.", step.session,
                           facts_of(operation.caller).card, probe.text);
  return probe;
}

Instruction start_instruction(const Step& step, Product product) {
  const std::string_view how = word(step.launch);
  if (step.launch == Launch::cloud || step.launch == Launch::remote) {
    return {fmt::format("Start a {} session of the project, and call it {}.", how, step.session)};
  }
  if (product == Product::cli) {
    return {fmt::format("In a new terminal in the project's folder, start session {}.", step.session),
            how.empty() ? "copilot" : fmt::format("copilot {}", how)};
  }
  return {fmt::format("Start a new local session of the project{}{}, and call it {}.",
                      how.empty() ? "" : " with ", how, step.session)};
}

std::string_view host_instruction(HostState host) {
  switch (host) {
    case HostState::broken: return "Make this machine unable to sandbox, or write skip.";
    case HostState::no_deny: return "Go on with a machine that cannot enforce denied folders, or write skip.";
    case HostState::ok: break;
  }
  return "Make this machine able to sandbox again.";
}

/// The step's text in the table of verbs, with its blanks filled.
std::string card_text(const Step& step, Product product) {
  const bool is_managed = step.side == Side::managed;
  const bool is_file = is_managed || product == Product::cli;
  const std::string_view own = is_file ? "In ~/.copilot/settings.json" : "In the project's settings";
  const std::string_view key = is_file ? key_of(step.key) : facts_of(step.key).caption;
  return fmt::format(fmt::runtime(facts_of(step.verb).card), "session"_a = step.session, "key"_a = key,
                     "list"_a = is_file ? key_of(step.list) : facts_of(step.list).caption,
                     "setting"_a = is_file ? fmt::format("set {} to {}", key, step.on)
                                           : fmt::format("turn {} {}", on_off(step.on), key),
                     "place"_a = is_managed ? "In the enterprise's managed settings" : own,
                     "wait"_a = is_managed ? " Wait until Copilot has taken that in." : "",
                     "source"_a = word(step.source), "host"_a = host_instruction(step.host));
}

}  // namespace

Instruction opening_instruction(const Header& header, const StandIns& stand_ins) {
  const std::string folder = stand_ins.places().cwd();
  if (profile_of(header).product == Product::app)
    return {"In the Copilot app, add this folder as a new project.", stand_ins.setting(folder)};
  return {
      "Delete the sandbox key from ~/.copilot/settings.json (keep a copy), and go to the project's folder.",
      "cd " + stand_ins.argument(folder)};
}

Instruction instruction_for(const Step& step, Product product, const StandIns& stand_ins,
                            std::size_t number) {
  if (step.verb == Verb::start) return start_instruction(step, product);
  if (step.verb == Verb::operate) return operation_instruction(step, stand_ins, number);
  const VerbFacts& facts = facts_of(step.verb);
  Instruction instruction{card_text(step, product), step.text};
  if (step.verb == Verb::link) {
    instruction.command = "ls -ld " + stand_ins.argument(step.text);
  } else if (!step.text.empty() && holds_paths(step.list)) {
    if (!stand_ins.can_stand_in(step.text)) return no_stand_in(step.text);
    instruction.command = stand_ins.setting(step.text);
  }
  if (facts.form.keyword.starts_with('/')) {
    const std::string_view keyword =
        product == Product::cli && !facts.cli_keyword.empty() ? facts.cli_keyword : facts.form.keyword;
    instruction.command = fmt::format("{}{}{}", keyword, step.text.empty() ? "" : " ", instruction.command);
  }
  return instruction;
}

Instruction control_instruction(const Operation& operation, const StandIns& stand_ins, std::size_t number) {
  Instruction probe = probe_of(operation, stand_ins, number);
  probe.text =
      fmt::format("Control: run this in an ordinary terminal, outside Copilot. Write allow if {}; else deny.",
                  probe.text);
  return probe;
}

}  // namespace sandcheck::reports
