#include "scenarios/language/steps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "scenarios/entries.hpp"

namespace sandcheck::language {
namespace {

template <std::size_t Left, std::size_t Right>
constexpr auto joined(const std::array<std::string_view, Left>& left,
                      const std::array<std::string_view, Right>& right) {
  std::array<std::string_view, Left + Right> both;
  std::ranges::copy(right, std::ranges::copy(left, both.begin()).out);
  return both;
}

constexpr std::array plain_verbs{Verb::close,           Verb::resume, Verb::end,    Verb::restart,
                                 Verb::re_enable,       Verb::retry,  Verb::cancel, Verb::run_once,
                                 Verb::disable_sandbox, Verb::status, Verb::prompt, Verb::history};

/// All that may follow a session's name.
constexpr auto session_words = [] {
  std::array<std::string_view, plain_verbs.size()> verbs;
  std::ranges::transform(plain_verbs, verbs.begin(), word<Verb>);
  return joined(joined(words<Action>, verbs), word_list("/sandbox", "via"));
}();

constexpr auto project_words = joined(word_list("add", "remove", "load"), words<Switch>);
constexpr auto managed_words =
    joined(project_words, word_list("empty", "unset", "source", "undetermined", "resolved", "clear"));

std::string read_path(Words& words) {
  std::string path = words.take("a path");
  words.placing([&] { require_path(path); });
  return path;
}

bool read_sandbox_command(Words& words) {
  return words.take_one_of(word_list("on", "off", "enable", "disable"), "value") % 2 == 0;
}

Step read_list_edit(Words& words, Side side, Verb verb) {
  Step step{.verb = verb, .side = side, .list = words.take_word<List>("list")};
  step.text = words.take(holds_paths(step.list) ? "a path" : "a host");
  words.placing([&] { require_entry(step.list, step.text); });
  return step;
}

Step read_unset(Words& words) {
  const std::size_t index =
      words.take_one_of(joined(sandcheck::words<Switch>, sandcheck::words<List>), "switch or list");
  return index < count_of<Switch> ? steps::unset(every<Switch>[index])
                                  : steps::unset(every<List>[index - count_of<Switch>]);
}

std::optional<Step> read_managed_only(Words& words) {
  if (words.accept("empty")) return steps::empty(words.take_word<List>("list"));
  if (words.accept("unset")) return read_unset(words);
  if (words.accept("source")) return steps::source(words.take_word<Source>("source"));
  for (const Verb verb : {Verb::undetermined, Verb::resolved, Verb::clear}) {
    if (words.accept(word(verb))) return steps::managed(verb);
  }
  return std::nullopt;
}

Step read_settings_step(Words& words, Side side) {
  if (words.accept("add")) return read_list_edit(words, side, Verb::add);
  if (words.accept("remove")) return read_list_edit(words, side, Verb::remove);
  if (words.accept("load")) return {.verb = Verb::load, .side = side, .text = read_path(words)};
  if (side == Side::managed) {
    if (auto step = read_managed_only(words)) return std::move(*step);
  }
  if (!from_word<Switch>(words.peek())) {
    const auto list = from_word<List>(words.peek());
    if (list) {
      words.fail_ahead("a list needs `add` or `remove`",
                       fmt::format("write `{} add {} …`", word(side), word(*list)));
    }
    Words(words).take_one_of(
        side == Side::managed ? std::span<const std::string_view>(managed_words) : project_words,
        fmt::format("{} setting", word(side)));
  }
  const Switch key = read_switch(words, side);
  const bool only_asks = words.at_end() || words.rest().starts_with("=>");
  if (only_asks && side == Side::project && key == Switch::sandbox) return steps::show_default();
  return steps::set(side, key, words.take_on_off());
}

/// What follows a session's name.
Step read_session_step(Words& words, std::string session) {
  const std::string_view next = words.peek();
  if (from_word<Action>(next) || same_word(next, "via")) {
    return steps::operate(std::move(session), read_operation(words));
  }
  for (const Verb verb : plain_verbs) {
    if (words.accept(word(verb))) return steps::in(std::move(session), verb);
  }
  if (words.accept("/restart")) return steps::in(std::move(session), Verb::restart);
  if (!words.accept("/sandbox")) {
    words.take_one_of(session_words, "step");
    words.fail("a keyword is in quotes", "remove them");
  }
  return steps::in(std::move(session), read_sandbox_command(words) ? Verb::sandbox_on : Verb::sandbox_off);
}

std::string read_session_name(Words& words) {
  std::string name = words.take("a session's name");
  if (name.empty()) words.fail("a session's name is empty");
  if (from_word<Opening>(name)) {
    words.fail(fmt::format("`{}` begins other lines, so it cannot name a session", name));
  }
  return name;
}

bool is_session_word(std::string_view text) {
  return same_word(text, "/restart") || std::ranges::any_of(session_words, [&](std::string_view candidate) {
           return same_word(candidate, text);
         });
}

/// A line whose second word is no step more likely begins with a slip than with a session's name.
void refuse_misspelt_opening(const Words& words, std::string_view first) {
  if (is_session_word(words.peek())) return;
  if (const auto meant = closest_word(first, sandcheck::words<Opening>)) {
    words.fail(fmt::format("unknown keyword `{}`", first), fmt::format("did you mean `{}`?", *meant));
  }
  if (is_session_word(first)) {
    words.fail(fmt::format("`{}` needs a session", first), fmt::format("put its name first: `A {}`", first));
  }
}

std::optional<Step> read_shared_step(Words& words) {
  if (words.accept("project")) return read_settings_step(words, Side::project);
  if (words.accept("managed")) return read_settings_step(words, Side::managed);
  if (words.accept("host")) return steps::host(words.take_word<HostState>("host state"));
  return std::nullopt;
}

Launch read_any_launch(Words& words) { return words.peek().empty() ? Launch::plain : read_launch(words); }

template <Outcome... Outcomes>
constexpr std::array outcome_words{word(Outcomes)...};

std::span<const std::string_view> outcomes_of(Verb verb) {
  using enum Outcome;
  switch (verb) {
    case Verb::show_default: return outcome_words<on, off>;
    case Verb::start:
    case Verb::resume:
    case Verb::restart: return outcome_words<ok, refused, blocked>;
    case Verb::retry: return outcome_words<ok, refused, unavailable>;
    case Verb::cancel: return outcome_words<ok, refused, allow>;  // `allow` is the fault `cancel-runs`
    case Verb::run_once:
    case Verb::disable_sandbox: return outcome_words<allow, refused, blocked>;
    case Verb::operate:
      return outcome_words<allow, deny, refused, unavailable, blocked, unspecified, out_of_scope>;
    case Verb::status:
      return outcome_words<sandboxed, unsandboxed, opted_out, unavailable, blocked, out_of_scope, absent,
                           closed>;
    case Verb::prompt: return outcome_words<open, none>;
    default: return std::span(outcome_words<ok, refused>).first(names_session(verb) ? 2 : 1);
  }
}

}  // namespace

Step read_step(Words& words) {
  if (auto step = read_shared_step(words)) return std::move(*step);
  if (words.accept("/sandbox"))
    return steps::set(Side::project, Switch::sandbox, read_sandbox_command(words));
  if (words.accept("link")) {
    std::string path = read_path(words);
    return steps::link(std::move(path), read_path(words));
  }
  if (words.accept("start")) {
    if (words.peek().starts_with("--"))
      words.fail_ahead("a session's name is missing", "write `start A --sandbox`");
    std::string name = read_session_name(words);
    return steps::start(std::move(name), read_any_launch(words));
  }
  std::string name = read_session_name(words);
  refuse_misspelt_opening(words, name);
  return read_session_step(words, std::move(name));
}

Step read_unnamed_step(Words& words) {
  if (auto step = read_shared_step(words)) return std::move(*step);
  if (words.accept("start")) return steps::start({}, read_any_launch(words));
  if (Words after_name = words; !words.peek().empty() && !is_session_word(words.peek())) {
    after_name.take("a name");
    if (is_session_word(after_name.peek()))
      words.fail_ahead("here a step names no session", "leave the name out");
  }
  return read_session_step(words, {});
}

Operation read_operation(Words& words) {
  Operation operation;
  if (words.accept("via")) operation.caller = words.take_word<Caller>("caller");
  operation.action = words.take_word<Action>("operation");
  if (touches_files(operation.action)) operation.target = read_path(words);
  if (operation.action == Action::rename) operation.destination = read_path(words);
  if (operation.action == Action::connect) {
    operation.target = words.take("a host");
    words.placing([&] { require_host(operation.target); });
  }
  return operation;
}

Launch read_launch(Words& words) {
  return every<Launch>[1 + words.take_one_of(std::span(sandcheck::words<Launch>).subspan(1), "way to start")];
}

Switch read_switch(Words& words, Side side) {
  const auto key = words.take_word<Switch>("switch");
  if (key == Switch::fail_closed && side == Side::project) {
    words.fail("only managed settings have `fail-closed`", "write `managed fail-closed`");
  }
  return key;
}

Outcome read_outcome(Words& words, Verb verb) {
  const auto possible = outcomes_of(verb);
  const auto stated = from_word<Outcome>(words.peek());
  if (stated && std::ranges::find(possible, word(*stated)) == possible.end()) {
    words.fail_ahead(fmt::format("this step never answers `{}`", word(*stated)),
                     fmt::format("use one of: {}", fmt::join(possible, ", ")));
  }
  return require_word<Outcome>(possible[words.take_one_of(possible, "outcome")], "outcome");
}

std::optional<Answer> read_expectation(Words& words, Verb verb) {
  if (!words.accept_sign("=>")) return std::nullopt;
  if (verb != Verb::history) return Answer{read_outcome(words, verb)};
  const std::string text = words.take("a number");
  const auto answer = answer_from(text);
  if (!answer || answer->outcome != Outcome::number) {
    words.fail(fmt::format("`history` never answers `{}`", text), "give the number of operations");
  }
  return answer;
}

}  // namespace sandcheck::language
