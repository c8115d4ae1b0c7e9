#include "cli/sim_terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <histedit.h>

#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <memory>
#include <utility>

#include "cli/output.hpp"
#include "reports/text/text.hpp"
#include "scenarios/text/text_file.hpp"
#include "sim/interactive/completion.hpp"

namespace sandcheck::cli {
namespace {

/// The dialogue goes to standard error, which leaves standard output to `--json`.
void say(const std::string& text) { std::fputs(text.c_str(), stderr); }

const char* prompt_text(EditLine* /*editor*/) { return "sim> "; }

unsigned char complete_word(EditLine* editor, int /*key*/) {
  const void* dialogue = nullptr;
  el_get(editor, EL_CLIENTDATA, &dialogue);
  const LineInfo* line = el_line(editor);
  const auto [addition, choices] =
      sim::complete({line->buffer, line->cursor}, static_cast<const Dialogue*>(dialogue)->possible_lines());
  if (choices.empty()) return CC_REFRESH_BEEP;
  if (!addition.empty() && el_insertstr(editor, addition.c_str()) == 0) return CC_REFRESH;
  say('\n' + reports::wrapped(fmt::to_string(fmt::join(choices, " ")), 2));
  return CC_REDISPLAY;
}

class LineEditor {
 public:
  explicit LineEditor(Dialogue& dialogue) {
    if (!history_ || !editor_) throw std::bad_alloc();
    constexpr int lines_remembered = 1000;
    HistEvent event{};
    history(history_.get(), &event, H_SETSIZE, lines_remembered);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_SIGNAL, 1);
    el_set(editor_.get(), EL_PROMPT, prompt_text);
    el_set(editor_.get(), EL_HIST, history, history_.get());
    el_set(editor_.get(), EL_CLIENTDATA, &dialogue);
    el_set(editor_.get(), EL_ADDFN, "complete-step", "Complete a step", complete_word);
    el_set(editor_.get(), EL_BIND, "^I", "complete-step", nullptr);
    el_set(editor_.get(), EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_set(editor_.get(), EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor_.get(), EL_BIND, "\033[3~", "ed-delete-next-char", nullptr);
  }

  /// None at the end of input; empty after Ctrl-C.
  std::optional<std::string> next_line() {
    int count = 0;
    const char* const typed = el_gets(editor_.get(), &count);
    if (typed == nullptr) {
      const bool was_interrupted = count < 0 && errno == EINTR;
      say("\n");
      return was_interrupted ? std::optional<std::string>("") : std::nullopt;
    }
    std::string line(typed);
    line.erase(line.find_last_not_of("\r\n") + 1);
    HistEvent event{};
    if (!line.empty()) history(history_.get(), &event, H_ENTER, line.c_str());
    return line;
  }

 private:
  std::unique_ptr<History, decltype(&history_end)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor_{el_init("sandcheck", stdin, stderr, stderr), el_end};
};

/// Ctrl-C drops the line being typed, and keeps the steps so far.
void outlive_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) {};
  ::sigaction(SIGINT, &action, nullptr);
}

}  // namespace

void converse_on_terminal(Dialogue& dialogue, Notes& notes) {
  // In the plain C locale, libedit silently drops every letter that is not ASCII.
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
  outlive_interrupts();
  LineEditor editor(dialogue);
  say("Type a step, such as `start A`. Tab completes, `help` lists the rest, Ctrl-D leaves.\n");
  for (std::uint32_t number = 1; !dialogue.has_ended(); ++number) {
    const auto line = editor.next_line();
    if (!line) break;
    try {
      const language::Words words(require_utf8(*line, {}), {}, number);
      if (!words.at_end()) say(dialogue.answer(words));
    } catch (const BadInput& error) {
      say(reports::wrapped(error.what(), 2));
    }
    warn(std::exchange(notes, {}));
  }
}

}  // namespace sandcheck::cli
