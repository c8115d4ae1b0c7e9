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

/// An unquoted `~` reaches us as the real home, which is then the home that is meant.
std::optional<std::string> expanded_home(const std::optional<Operation>& operation, const Header& header) {
  const char* const real_home = std::getenv("HOME");
  if (real_home == nullptr || std::string_view(real_home).size() < 2) return std::nullopt;
  std::vector paths{header.workspace.value_or(""), header.cwd.value_or("")};
  if (operation && touches_files(operation->action))
    paths.insert(paths.end(), {operation->target, operation->destination});
  const bool is_named =
      std::ranges::any_of(paths, [&](const std::string& path) { return covers(real_home, path); });
  return is_named ? std::optional<std::string>(real_home) : std::nullopt;
}

class ExplainCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.texts("operation", "OPERATION", operation_,
                "Such as `read /data/keys` or `via mcp connect example.com`");
    flags.one_of(
        "--expect", outcomes(), [this](std::size_t index) { expected_ = outcomes()[index]; },
        "Exit 1 unless the operation has this outcome");
    inputs_.declare(flags);
    output_.declare(flags);
  }

  Exit run() override {
    if (expected_ && operation_.empty())
      throw BadInput({"--expect"}, "it needs an operation", "add one, such as `read /data`");
    Inputs inputs = inputs_.read();
    const auto operation = operation_.empty() ? std::nullopt : std::optional(operation_from(operation_));
    Header& header = inputs.overrides.header;
    if (!header.profile) header.profile = observed_profile;
    if (!header.home) header.home = expanded_home(operation, header);
    output_.prepare();
    if (!operation) {
      deliver(sim::explain(inputs), inputs.notes);
      return Exit::held;
    }
    sim::Ruling ruling = sim::explain(inputs, *operation);
    const bool is_expected = expected_.value_or(word(ruling.outcome)) == word(ruling.outcome);
    if (!is_expected)
      ruling.notes.insert(ruling.notes.begin(), fmt::format("FAIL: {} was expected.", *expected_));
    deliver(std::move(ruling), inputs.notes);
    return is_expected ? Exit::held : Exit::broken;
  }

 private:
  template <class Explanation>
  void deliver(Explanation explanation, const Notes& notes) {
    explanation.notes.insert(explanation.notes.end(), notes.begin(), notes.end());
    output_.deliver(
        OwnReport{"explain", reports::explanation_text(explanation), reports::explanation_json(explanation)});
  }

  static std::span<const std::string_view> outcomes() { return facts_of(Verb::operate).outcomes; }

  std::vector<std::string> operation_;
  std::optional<std::string_view> expected_;
  InputFlags inputs_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> explain_command() { return std::make_unique<ExplainCommand>(); }

}  // namespace sandcheck::cli
