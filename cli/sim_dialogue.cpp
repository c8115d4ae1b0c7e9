#include "cli/sim_dialogue.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <system_error>

#include "reports/files/files.hpp"
#include "reports/text/simulator.hpp"
#include "reports/text/text.hpp"
#include "sim/interactive/completion.hpp"

namespace sandcheck::cli {
namespace {

SANDCHECK_WORDS(SimCommand, help, undo, why, show, save, quit, exit)

constexpr std::string_view sim_help = R"(Type one step a line. Tab completes the steps that are possible now.

  First      profile app|cli    platform linux|macos|windows    option NAME VALUE
  Settings   project|managed SWITCH on|off    project|managed add|remove LIST VALUE
             project|managed load FILE        managed unset NAME    managed clear
  Machine    host ok|broken|no-deny           link PATH TARGET    missing PATH
  Sessions   start A [--sandbox|--no-sandbox|cloud|remote]    A close|resume|end
             A /sandbox on|off [session]    A /restart-session    A re-enable    A retry
             A /add-dir PATH    A /new    A detach
  Try        A [via CALLER] read|write|stat|delete PATH    A rename FROM TO
             A connect HOST    A git|gh|token
  A prompt   A cancel|run-once|disable-sandbox|allow-path
  Look       A status|prompt|history    project sandbox

  show         the project, the managed settings, the host and the sessions
  why          the rule behind the last outcome
  undo         take back the last line
  save FILE    write the steps so far, with their outcomes, as a scenario
  quit         leave (also Ctrl-D)
)";

}  // namespace

std::string Dialogue::answer(language::Words words) {
  const auto command = from_word<SimCommand>(words.peek());
  if (!command || bench_->simulator().world().sessions.contains(words.peek())) return take_line(words);
  words.accept(word(*command));
  if (command != SimCommand::save) words.require_end();
  switch (*command) {
    case SimCommand::help: return std::string(sim_help);
    case SimCommand::show: return reports::world_text(*bench_);
    case SimCommand::why: return bench_->last() ? reports::reason_text(*bench_->last()) : "  no step yet\n";
    case SimCommand::undo: {
      const auto undone = bench_->undo();
      return reports::indented(undone ? "took back: " + *undone : "nothing to undo", 2);
    }
    case SimCommand::save: return save(words);
    case SimCommand::quit:
    case SimCommand::exit: has_ended_ = true;
  }
  return {};
}

std::string Dialogue::take_line(const language::Words& words) {
  try {
    bench_->take(words);
  } catch (const BadInput&) {
    const std::string_view first = words.peek();
    const auto meant = closest_word(first, sandcheck::words<SimCommand>);
    if (!meant || from_word<language::Opening>(first) || bench_->simulator().world().sessions.contains(first))
      throw;
    words.fail(fmt::format("unknown command `{}`", first), fmt::format("did you mean `{}`?", *meant));
  }
  return bench_->last() ? reports::consequence_text(*bench_->last()) : "";
}

std::string Dialogue::save(language::Words& words) {
  const bool may_replace = words.accept("--replace");
  const std::string file = words.take("a file name");
  words.require_end();
  const std::string text = bench_->text_with_outcomes();
  if (text.empty()) words.fail("there is no step to save");
  std::error_code absent;
  const bool holds_something = std::filesystem::file_size(file, absent) > 0 && !absent;
  if (holds_something && !may_replace && !saved_files_.contains(file)) {
    words.fail(fmt::format("`{}` already exists", file),
               "choose another name, or write `save --replace FILE`");
  }
  try {
    reports::write_file(file, text);
  } catch (const std::system_error& error) {
    words.fail(error.what());
  }
  saved_files_.insert(file);
  return reports::indented("saved " + file, 2);
}

std::vector<std::string> Dialogue::possible_lines() const {
  std::vector<std::string> lines = sim::possible_lines(*bench_);
  lines.insert(lines.end(), words<SimCommand>.begin(), words<SimCommand>.end());
  return lines;
}

}  // namespace sandcheck::cli
