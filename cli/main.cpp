#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <cctype>
#include <csignal>
#include <cstdio>
#include <limits>
#include <new>
#include <system_error>

#include "cli/command.hpp"

namespace sandcheck::cli {

void Flags::toggle(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help)->disable_flag_override();
}

void Flags::text(const std::string& name, const std::string& placeholder, std::optional<std::string>& value,
                 const std::string& help) {
  app_->add_option_function<std::string>(
          name, [&value](const std::string& given) { value = given; }, help)
      ->type_name(placeholder);
}

void Flags::texts(const std::string& name, const std::string& placeholder, std::vector<std::string>& values,
                  const std::string& help) {
  // A flag takes one value each time, so that it cannot swallow the files after it.
  app_->add_option(name, values, help)->type_name(placeholder)->allow_extra_args(!name.starts_with('-'));
}

std::uint64_t whole_number(const std::string& flag, const std::string& given, std::uint64_t least,
                           std::uint64_t most) {
  const auto number = number_from<std::uint64_t>(given);
  if (!number || *number < least || *number > most) {
    throw BadInput({flag}, fmt::format("`{}` is not a whole number from {} to {}", given, least, most));
  }
  return *number;
}

void Flags::number(const std::string& name, std::optional<std::uint64_t>& value, std::uint64_t least,
                   std::uint64_t most, const std::string& help) {
  const auto take = [&value, name, least, most](const std::string& given) {
    value = whole_number(name, given, least, most);
  };
  app_->add_option_function<std::string>(name, take, help)->type_name("N");
}

void Flags::size(const std::string& name, std::optional<std::uint64_t>& bytes, const std::string& help) {
  const auto take = [&bytes, name](std::string given) {
    if (!given.empty() && std::isdigit(static_cast<unsigned char>(given.back())) != 0) given += "M";
    if (given.starts_with('-') || !CLI::AsSizeValue(false)(given).empty()) {
      throw BadInput({name}, "this is not a size", "write it like 500M or 8G");
    }
    bytes = whole_number(name, given, 1, std::numeric_limits<std::int64_t>::max());
  };
  app_->add_option_function<std::string>(name, take, help)->type_name("SIZE");
}

void Flags::one_of(const std::string& name, std::span<const std::string_view> choices,
                   std::function<void(std::size_t)> take, const std::string& help) {
  const auto find = [name, choices, take = std::move(take)](const std::string& given) {
    const auto match = std::ranges::find_if(choices, [&](auto choice) { return same_word(choice, given); });
    if (match == choices.end()) {
      throw BadInput({name}, fmt::format("unknown value `{}`", given), suggestion(given, choices));
    }
    take(static_cast<std::size_t>(match - choices.begin()));
  };
  constexpr std::size_t most_to_list = 5;
  app_->add_option_function<std::string>(name, find, help)
      ->type_name(choices.size() > most_to_list ? "NAME" : fmt::to_string(fmt::join(choices, "|")));
}

namespace {

struct CommandEntry {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

const std::vector<CommandEntry>& command_table() {
  static const std::vector<CommandEntry> table{
      {"check", "Explore every reachable state; prove each property or refute it", check_command},
      {"generate", "Write test scenarios with their expected outcomes", generate_command},
      {"sim", "Run scenarios on the model; with no file, simulate interactively", sim_command},
      {"explain", "Show the effective policy, or the rule behind one operation", explain_command},
      {"audit", "Find what settings still allow that their author probably does not want", audit_command},
      {"diff", "Show how two profiles, universes or settings files differ", diff_command},
      {"diagram", "Draw the session machine from its transition table", diagram_command},
      {"judge", "Label the results of a manual run, and write its receipt", judge_command},
      {"report", "Merge JSON results, such as shards, and write the reports", report_command},
#ifdef SANDCHECK_REAL_BACKEND
      {"verify", "Check the model, generate its scenarios and replay every one", verify_command},
      {"replay", "Run scenarios on a real sandbox", replay_command},
      {"accept", "Run the workstation acceptance protocol, and write its receipt", accept_command},
      {"doctor", "Try what this host can enforce, and say how to mend the rest", doctor_command},
#endif
  };
  return table;
}

/// CLI11 lists the words that it did not expect; this adds the likely fix.
[[noreturn]] void refuse_unknown_words(const CLI::App& app) {
  const std::string unknown = app.remaining(true).front();
  const CLI::App& scope = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  std::vector<std::string> names;
  for (const CLI::App* command : scope.get_subcommands({})) names.push_back(command->get_name());
  for (const CLI::Option* option : scope.get_options()) names.push_back(option->get_name());
  const std::vector<std::string_view> known(names.begin(), names.end());
  const auto closest = closest_word(unknown.substr(0, unknown.find('=')), known);
  throw BadInput({}, fmt::format("`{}` does not know `{}`", scope.get_name(), unknown),
                 closest ? fmt::format("did you mean `{}`?", *closest) : "see --help");
}

Exit run_command_line(int count, char** arguments) {
  CLI::App app("Simulator and model checker for GitHub Copilot's local sandbox", "sandcheck");
  app.set_version_flag("--version", "sandcheck " SANDCHECK_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Exit status: 0 all held, 1 something did not, 2 bad input, 3 no verdict");
  std::vector<std::pair<CLI::App*, std::unique_ptr<Command>>> commands;
  for (const CommandEntry& entry : command_table()) {
    auto& [parser, command] =
        commands.emplace_back(app.add_subcommand(entry.name, entry.summary), entry.make());
    Flags flags(*parser);
    command->declare(flags);
  }
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return Exit::held;
  } catch (const CLI::ParseError& error) {
    if (app.remaining_size(true) > 0) refuse_unknown_words(app);
    throw BadInput({}, error.what(), "see --help");
  }
  for (const auto& [parser, command] : commands) {
    if (parser->parsed()) return command->run();
  }
  std::fputs(app.help().c_str(), stderr);
  return Exit::bad_input;
}

int complain(const char* message, Exit status) {
  std::fputs("sandcheck: ", stderr);
  std::fputs(message, stderr);
  std::fputs("\n", stderr);
  return static_cast<int>(status);
}

}  // namespace
}  // namespace sandcheck::cli

int main(int count, char** arguments) {
  using sandcheck::Exit;
  using sandcheck::cli::complain;
#ifdef SIGPIPE
  std::signal(SIGPIPE, SIG_IGN);  // a closed pipe is then an error with a message
#endif
  try {
    const Exit status = sandcheck::cli::run_command_line(count, arguments);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    return static_cast<int>(status);
  } catch (const sandcheck::BadInput& error) {
    return complain(error.what(), Exit::bad_input);
  } catch (const std::bad_alloc&) {
    return complain("out of memory; give it a smaller input, or more memory", Exit::no_verdict);
  } catch (const std::exception& error) {
    return complain(error.what(), Exit::no_verdict);
  }
}
