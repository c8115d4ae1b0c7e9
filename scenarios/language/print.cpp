#include "scenarios/language/print.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>

#include "scenarios/language/steps.hpp"
#include "scenarios/language/words.hpp"

namespace sandcheck {
namespace {

using language::as_word;

std::string spaced(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) {
    if (!text.empty() && !part.empty()) text += ' ';
    text += part;
  }
  return text;
}

/// The higher, the tighter it binds.
int binding_of(const Condition& condition) {
  using enum Condition::Kind;
  constexpr std::array connectives{implication, disjunction, conjunction};
  return static_cast<int>(std::ranges::find(connectives, condition.kind) - connectives.begin());
}

std::string operand_text(const Condition& operand, int least_binding) {
  return binding_of(operand) < least_binding ? '(' + to_text(operand) + ')' : to_text(operand);
}

/// `if_none` stands for the connective's unit, which has no word of its own.
std::string connected_text(const Condition& condition, std::string_view connective,
                           std::string_view if_none) {
  std::string text;
  for (const Condition& operand : condition.operands) {
    text = spaced({text, text.empty() ? "" : connective, operand_text(operand, binding_of(condition))});
  }
  return text.empty() ? std::string(if_none) : text;
}

std::string header_text(const Header& header) {
  std::string text;
  if (header.profile) text += fmt::format("profile {}\n", *header.profile);
  if (header.platform) text += fmt::format("platform {}\n", word(*header.platform));
  for (const auto& [option, value] : header.options) text += fmt::format("option {}\n", to_text(value));
  if (header.home) text += fmt::format("home {}\n", as_word(*header.home));
  if (header.workspace) text += fmt::format("workspace {}\n", as_word(*header.workspace));
  if (header.cwd) text += fmt::format("cwd {}\n", as_word(*header.cwd));
  return text;
}

std::string argument_text(const Step& step, Slot slot) {
  switch (slot) {
    case Slot::key: return std::string(word(step.key));
    case Slot::on: return std::string(on_off(step.on));
    case Slot::list: return std::string(word(step.list));
    case Slot::entry: return as_word(step.text);
    case Slot::path:
      return step.verb == Verb::missing && language::is_session_word(step.text)
                 ? language::in_quotes(step.text)
                 : as_word(step.text);
    case Slot::target: return as_word(step.operation.target);
    case Slot::source: return std::string(word(step.source));
    case Slot::host: return std::string(word(step.host));
    case Slot::launch: return std::string(word(step.launch));
    case Slot::operation: break;
  }
  return to_text(step.operation);
}

enum class Outcomes : std::uint8_t { stated, left_out };

std::string body_text(const Scenario& scenario, Outcomes outcomes) {
  std::string text = header_text(scenario.header);
  for_each_plain_line(scenario, [&](const Line& line) {
    (text += outcomes == Outcomes::stated ? to_text(line) : to_text(line.step)) += '\n';
  });
  return text;
}

std::string title_line(const std::string& title) {
  return fmt::format("scenario {}\n", title.empty() ? "Untitled" : language::as_title(title));
}

}  // namespace

std::string to_text(const Operation& operation) {
  const bool via = operation.caller != Caller::shell;
  return spaced({via ? "via" : "", via ? word(operation.caller) : "", word(operation.action),
                 operation.target.empty() ? "" : as_word(operation.target),
                 operation.destination.empty() ? "" : as_word(operation.destination)});
}

std::string to_text(const Step& step) {
  const Form& form = facts_of(step.verb).form;
  const std::string session = step.session.empty() ? "" : as_word(step.session);
  std::string text = step.verb == Verb::start
                         ? spaced({form.keyword, session})
                         : spaced({edits_settings(step.verb) ? word(step.side) : session, form.keyword});
  for (const Slot slot : form.slots()) text = spaced({text, argument_text(step, slot)});
  return text;
}

std::string to_text(const Line& line) {
  return line.expected ? spaced({to_text(line.step), "=>", to_text(*line.expected)}) : to_text(line.step);
}

std::string to_text(const Condition& condition) {
  using Kind = Condition::Kind;
  switch (condition.kind) {
    case Kind::negation: return "not " + operand_text(condition.operands.at(0), binding_of(condition));
    case Kind::conjunction: return connected_text(condition, "and", "(stale or not stale)");
    case Kind::disjunction: return connected_text(condition, "or", "(stale and not stale)");
    case Kind::implication:
      return spaced(
          {operand_text(condition.operands.at(0), 1), "implies", to_text(condition.operands.at(1))});
    case Kind::status_is: return spaced({"status is", word(condition.status)});
    case Kind::prompt_is_open: return "prompt is open";
    case Kind::can: return "can " + to_text(condition.operation);
    case Kind::switch_is:
      return spaced({word(condition.side), word(condition.key), "is", on_off(condition.on)});
    case Kind::host_is: return spaced({"host is", word(condition.host)});
    case Kind::stale: break;
  }
  return "stale";
}

std::string to_text(const Claim& claim) {
  const std::string step = claim.quantifier == Quantifier::after ? to_text(claim.step) : "";
  const auto with_name = [&](std::string_view name) {
    return fmt::format("{}: {}", spaced({word(claim.quantifier), name, step}), to_text(claim.condition));
  };
  const bool names_itself = claim.name.empty() || (!step.empty() && claim.name == with_name({}));
  return with_name(names_itself ? "" : language::in_quotes(claim.name));
}

std::string to_text(const Requirement& requirement) {
  std::string text = spaced({"keep", word(requirement.kept)});
  for (const std::string& subject : requirement.subjects)
    (text += ' ') += same_word(subject, "unless") ? language::in_quotes(subject) : as_word(subject);
  return spaced({text, requirement.kept == Kept::working ? to_text(requirement.operation) : "",
                 requirement.unless_approved ? "unless approved" : ""});
}

std::string to_text(const Scenario& scenario) {
  return title_line(scenario.title) + body_text(scenario, Outcomes::stated);
}

std::string to_text(const Universe& universe) {
  std::string text = title_line(universe.name) + body_text(universe.setup, Outcomes::stated);
  text += fmt::format("sessions {}\n", universe.sessions);
  for (const Step& step : universe.varied) text += fmt::format("vary {}\n", to_text(step));
  for (const Launch launch : universe.launches) text += fmt::format("vary start {}\n", word(launch));
  for (const Step& step : universe.optional_steps) text += fmt::format("vary {}\n", to_text(step));
  for (const Operation& probe : universe.probes) text += fmt::format("probe {}\n", to_text(probe));
  for (const Property property : universe.required) text += fmt::format("require {}\n", word(property));
  for (const Claim& claim : universe.claims) text += to_text(claim) + '\n';
  for (const Requirement& requirement : universe.requirements) text += to_text(requirement) + '\n';
  return text;
}

std::string id_of(const Scenario& scenario) {
  constexpr std::uint64_t ecma_polynomial = 0x42F0E1EBA9EA3693;
  boost::crc_optimal<64, ecma_polynomial, ~std::uint64_t{0}, 0, true, true> sum;
  const std::string text = body_text(scenario, Outcomes::left_out);
  sum.process_bytes(text.data(), text.size());
  // The letter keeps a spreadsheet from reading it as a number.
  return fmt::format("s{:011x}", sum.checksum() >> 20U);
}

}  // namespace sandcheck
