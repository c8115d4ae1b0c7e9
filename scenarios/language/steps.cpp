#include "scenarios/language/steps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/container/small_vector.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/remove.hpp>

#include "scenarios/text/entries.hpp"

namespace sandcheck::language {
namespace {

template <std::size_t Left, std::size_t Right>
constexpr auto joined(const std::array<std::string_view, Left>& left,
                      const std::array<std::string_view, Right>& right) {
  std::array<std::string_view, Left + Right> both;
  std::ranges::copy(right, std::ranges::copy(left, both.begin()).out);
  return both;
}

/// One way to type a verb's keyword.
struct Spelling {
  Verb verb;
  std::vector<std::string> parts;
};

const std::vector<Spelling>& spellings() {
  static const std::vector all = [] {
    std::vector<Spelling> found;
    const auto add = [&](Verb verb, std::string_view keyword) {
      if (!keyword.empty())
        boost::split(found.emplace_back(Spelling{verb}).parts, keyword, boost::is_any_of(" "));
    };
    for (const VerbFacts& row : verb_table) add(row.id, row.form.keyword);
    for (const VerbFacts& row : verb_table) add(row.id, row.cli_keyword);
    return found;
  }();
  return all;
}

bool may_follow_name(Verb verb) { return names_session(verb) && verb != Verb::start; }

/// The first words of the keywords whose verbs pass a test, after `others`.
template <class Test>
std::vector<std::string_view> first_words(std::span<const std::string_view> others, const Test& test) {
  std::vector firsts(others.begin(), others.end());
  for (const auto& [verb, parts] : spellings()) {
    if (test(verb) && std::ranges::count(firsts, parts.front()) == 0) firsts.emplace_back(parts.front());
  }
  return firsts;
}

/// All that may follow a session's name.
const std::vector<std::string_view>& session_words() {
  static const std::vector all = first_words(joined(words<Action>, word_list("via")), may_follow_name);
  return all;
}

/// Takes the longest keyword that comes next, of a verb that passes the test.
template <class Test>
std::optional<Verb> accept_verb(Words& words, const Test& test) {
  boost::container::small_vector<const Spelling*, 8> fitting;
  for (const Spelling& one : spellings()) {
    if (test(one.verb) && same_word(one.parts.front(), words.peek())) fitting.push_back(&one);
  }
  if (fitting.empty()) return std::nullopt;
  words.accept(words.peek());
  for (std::size_t taken = 1;; ++taken) {
    std::optional<Verb> whole;
    std::vector<std::string_view> next;
    for (const Spelling* one : fitting) {
      if (one->parts.size() == taken) whole = one->verb;
      if (one->parts.size() > taken && std::ranges::count(next, one->parts[taken]) == 0)
        next.emplace_back(one->parts[taken]);
    }
    if (whole && std::ranges::none_of(next, std::bind_front(same_word, words.peek()))) return whole;
    const std::string_view part = next[words.take_one_of(next, "value")];
    const auto misfits = std::ranges::remove_if(fitting, [&](const Spelling* one) {
      return one->parts.size() <= taken || one->parts[taken] != part;
    });
    fitting.erase(misfits.begin(), misfits.end());
  }
}

std::string read_path(Words& words) {
  std::string path = words.take("a path");
  words.placing([&] { require_path(path); });
  return path;
}

void read_argument(Words& words, Slot slot, Step& step) {
  switch (slot) {
    case Slot::key: step.key = read_switch(words, step.side); break;
    case Slot::on: step.on = words.take_on_off(); break;
    case Slot::list: step.list = words.take_word<List>("list"); break;
    case Slot::entry:
      step.text = words.take(holds_paths(step.list) ? "a path" : "a host");
      words.placing([&] { require_entry(step.list, step.text); });
      break;
    case Slot::path: step.text = read_path(words); break;
    case Slot::target: step.operation.target = read_path(words); break;
    case Slot::source: step.source = words.take_word<Source>("source"); break;
    case Slot::host: step.host = words.take_word<HostState>("host state"); break;
    case Slot::launch: step.launch = words.peek().empty() ? Launch::plain : read_launch(words); break;
    case Slot::operation: step.operation = read_operation(words); break;
  }
}

Step with_arguments(Words& words, Step step) {
  for (const Slot slot : facts_of(step.verb).form.slots()) read_argument(words, slot, step);
  return step;
}

Step read_unset(Words& words) {
  const std::size_t index =
      words.take_one_of(joined(sandcheck::words<Switch>, sandcheck::words<List>), "switch or list");
  return index < count_of<Switch> ? steps::unset(every<Switch>[index])
                                  : steps::unset(every<List>[index - count_of<Switch>]);
}

Step read_settings_step(Words& words, Side side) {
  const auto is_of_side = [&](Verb verb) {
    return edits_settings(verb) && (side == Side::managed || facts_of(verb).owner == Owner::either_side);
  };
  if (const auto verb = accept_verb(words, is_of_side)) {
    return word(*verb) == "unset" ? read_unset(words) : with_arguments(words, {.verb = *verb, .side = side});
  }
  if (!from_word<Switch>(words.peek())) {
    const auto list = from_word<List>(words.peek());
    if (list) {
      words.fail_ahead("a list needs `add` or `remove`",
                       fmt::format("write `{} add {} …`", word(side), word(*list)));
    }
    Words(words).take_one_of(first_words(sandcheck::words<Switch>, is_of_side),
                             fmt::format("{} setting", word(side)));
  }
  const Switch key = read_switch(words, side);
  const bool only_asks = words.at_end() || words.rest().starts_with("=>");
  if (only_asks && side == Side::project && key == Switch::sandbox) return steps::show_default();
  return steps::set(side, key, words.take_on_off());
}

/// What follows a session's name.
Step read_session_step(Words& words, std::string session) {
  const bool operates = from_word<Action>(words.peek()) || same_word(words.peek(), "via");
  const std::optional verb = operates ? Verb::operate : accept_verb(words, may_follow_name);
  if (verb) return with_arguments(words, steps::in(std::move(session), *verb));
  words.take_one_of(session_words(), "step");
  words.fail("a keyword is in quotes", "remove them");
}

std::string read_session_name(Words& words) {
  std::string name = words.take("a session's name");
  if (name.empty()) words.fail("a session's name is empty");
  if (from_word<Opening>(name)) {
    words.fail(fmt::format("`{}` begins other lines, so it cannot name a session", name));
  }
  return name;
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
  // `missing` may also name a session.
  if (Words ahead = words; ahead.accept(word(Verb::missing)) && is_session_word(ahead.peek()))
    return std::nullopt;
  const auto verb = accept_verb(words, [](Verb one) { return facts_of(one).owner == Owner::machine; });
  return verb ? std::optional(with_arguments(words, {.verb = *verb})) : std::nullopt;
}

}  // namespace

bool is_session_word(std::string_view text) {
  return std::ranges::any_of(session_words(), std::bind_front(same_word, text));
}

std::optional<Step> accept_optional_step(Words& words) {
  Words ahead = words;
  const auto verb = accept_verb(ahead, may_follow_name);
  if (!verb || !facts_of(*verb).is_optional) return std::nullopt;
  return with_arguments(words = ahead, steps::in({}, *verb));
}

Step read_step(Words& words) {
  if (auto step = read_shared_step(words)) return std::move(*step);
  if (const auto verb =
          accept_verb(words, [](Verb one) { return one == Verb::sandbox_on || one == Verb::sandbox_off; })) {
    return steps::set(Side::project, Switch::sandbox, verb == Verb::sandbox_on);
  }
  if (words.accept("start")) {
    if (words.peek().starts_with("--"))
      words.fail_ahead("a session's name is missing", "write `start A --sandbox`");
    return with_arguments(words, steps::start(read_session_name(words)));
  }
  std::string name = read_session_name(words);
  refuse_misspelt_opening(words, name);
  return read_session_step(words, std::move(name));
}

Step read_unnamed_step(Words& words) {
  if (!same_word(words.peek(), word(Verb::link)) && !same_word(words.peek(), word(Verb::missing))) {
    if (auto step = read_shared_step(words)) return std::move(*step);
  }
  if (words.accept("start")) return with_arguments(words, steps::start({}));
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
  if (facts_of(operation.action).operands == Operands::two_paths) operation.destination = read_path(words);
  if (facts_of(operation.action).operands == Operands::host) {
    operation.target = words.take("a host");
    words.placing([&] { require_host(operation.target); });
  }
  return operation;
}

Launch read_launch(Words& words) {
  static const auto flags =
      sandcheck::words<Launch> | ranges::views::remove(word(Launch::plain)) | ranges::to_vector;
  return require_word<Launch>(flags[words.take_one_of(flags, "way to start")], "way to start");
}

Switch read_switch(Words& words, Side side) {
  const auto key = words.take_word<Switch>("switch");
  if (!exists_on(side, key)) {
    words.fail(fmt::format("only managed settings have `{}`", word(key)),
               fmt::format("write `managed {}`", word(key)));
  }
  return key;
}

Outcome read_outcome(Words& words, Verb verb) {
  const auto possible = facts_of(verb).outcomes;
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
