#include "reports/answers/answers.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "model/vocabulary/places.hpp"
#include "scenarios/language/words.hpp"
#include "scenarios/text/text_file.hpp"

namespace sandcheck::cli {
namespace {

/// The operation may come as one argument, or as one for each word.
Operation operation_from(const std::vector<std::string>& arguments) {
  if (arguments.size() == 1) return parse_operation(arguments.front());
  std::string text;
  for (const std::string& argument : arguments) text += language::as_word(require_utf8(argument, {})) + ' ';
  return parse_operation(text);
}

/// An unquoted `~` reaches us as the real home, where none of the `~` entries apply.
std::optional<std::string> expanded_home_note(const Operation& operation, const Header& header) {
  const char* const real_home = std::getenv("HOME");
  if (real_home == nullptr || header.home || !touches_files(operation.action)) return std::nullopt;
  const std::string model_home = Places().home();
  if (std::string_view(real_home).size() < 2 || real_home == model_home ||
      !covers(real_home, operation.target))
    return std::nullopt;
  return fmt::format(
      "The model's home is {}, not {}: write '~' in quotes so that the shell leaves it, or pass --home.",
      model_home, real_home);
}

class ExplainCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.texts("operation", "OPERATION", operation_,
                "Such as `read /data/keys` or `via mcp connect example.com`");
    inputs_.declare(flags);
    output_.declare(flags);
  }

  Exit run() override {
    const Inputs inputs = inputs_.read();
    const sim::Configuration configuration{inputs.overrides, inputs.settings, inputs.managed};
    output_.prepare();
    if (operation_.empty()) return deliver(sim::explain(configuration), inputs.notes);
    sim::Ruling ruling = sim::explain(configuration, operation_from(operation_));
    if (auto note = expanded_home_note(ruling.operation, inputs.overrides.header))
      ruling.notes.push_back(std::move(*note));
    return deliver(std::move(ruling), inputs.notes);
  }

 private:
  template <class Explanation>
  Exit deliver(Explanation explanation, const Notes& notes) {
    explanation.notes.insert(explanation.notes.end(), notes.begin(), notes.end());
    output_.deliver(
        OwnReport{"explain", reports::explanation_text(explanation), reports::explanation_json(explanation)});
    return Exit::held;
  }

  std::vector<std::string> operation_;
  InputFlags inputs_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> explain_command() { return std::make_unique<ExplainCommand>(); }

}  // namespace sandcheck::cli
