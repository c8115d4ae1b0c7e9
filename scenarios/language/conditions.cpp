#include "scenarios/language/conditions.hpp"

#include <fmt/format.h>

#include <vector>

#include "scenarios/language/steps.hpp"
#include "scenarios/text/lexicon.hpp"
#include "scenarios/text/limits.hpp"

namespace sandcheck::language {
namespace {

using Kind = Condition::Kind;

Condition negation_of(Condition operand) {
  Condition negation{Kind::negation};
  negation.operands.push_back(std::move(operand));
  return negation;
}

void require_is(Words& words) {
  if (!words.accept("is")) words.fail_ahead("`is` is missing");
}

Condition read_atom(Words& words) {
  static constexpr auto subjects =
      word_list("status", "prompt", "stale", "can", "host", "project", "managed");
  const std::string_view subject = subjects[words.take_one_of(subjects, "condition")];
  if (subject == "stale") return {Kind::stale};
  if (subject == "can") return {.kind = Kind::can, .operation = read_operation(words)};
  if (const auto side = from_word<Side>(subject)) {
    const Switch key = read_switch(words, *side);
    require_is(words);
    return {.kind = Kind::switch_is, .side = *side, .key = key, .on = words.take_on_off()};
  }
  require_is(words);
  if (subject == "host") return {.kind = Kind::host_is, .host = words.take_word<HostState>("host state")};
  if (subject == "status") return {.kind = Kind::status_is, .status = read_outcome(words, Verb::status)};
  const Condition is_open{Kind::prompt_is_open};
  return read_outcome(words, Verb::prompt) == Outcome::open ? is_open : negation_of(is_open);
}

/// The conditions read so far that no connective has taken yet.
struct Pending {
  Words* words;
  std::vector<Condition> stack;
  std::size_t depth = 0;

  Condition pop() {
    Condition top = std::move(stack.back());
    stack.pop_back();
    return top;
  }
};

/// A rule that runs `Read` on the line's words, at the place that the grammar has reached.
template <void (*Read)(Pending&)>
struct Reading {
  using rule_t = Reading;
  using subs_t = peg::empty_list;

  template <peg::apply_mode, peg::rewind_mode, template <class...> class, template <class...> class>
  static bool match(lexicon::Input& input, Pending& pending) {
    pending.words->move_to({input.current(), input.size()});
    Read(pending);
    input.bump_in_this_line(input.size() - pending.words->rest().size());
    return true;
  }
};

void push_atom(Pending& pending) { pending.stack.push_back(read_atom(*pending.words)); }
void negate(Pending& pending) { pending.stack.push_back(negation_of(pending.pop())); }

template <Kind Connective>
void connect(Pending& pending) {
  Condition right = pending.pop();
  if (Connective == Kind::implication || pending.stack.back().kind != Connective) {
    Condition whole{Connective};
    whole.operands.push_back(pending.pop());
    pending.stack.push_back(std::move(whole));
  }
  pending.stack.back().operands.push_back(std::move(right));
}

void descend(Pending& pending) {
  if (++pending.depth > limits::nesting.most) throw past_limit(limits::nesting, pending.words->location());
}
void ascend(Pending& pending) { --pending.depth; }

void close_bracket(Pending& pending) {
  if (!pending.words->accept_sign(")")) pending.words->fail_ahead("`)` is missing");
}

template <char... Letters>
struct Connective : peg::seq<peg::istring<Letters...>,
                             peg::at<peg::sor<lexicon::Blank, lexicon::Bracket, peg::eof>>, lexicon::Blanks> {
};
template <class Rule>
struct Nested : peg::seq<Reading<descend>, Rule, Reading<ascend>> {};

struct Implication;
struct Factor
    : peg::sor<peg::seq<Connective<'n', 'o', 't'>, Nested<Factor>, Reading<negate>>,
               peg::seq<peg::one<'('>, Nested<Implication>, Reading<close_bracket>>, Reading<push_atom>> {};
struct Conjunction
    : peg::seq<Factor, peg::star<Connective<'a', 'n', 'd'>, Factor, Reading<connect<Kind::conjunction>>>> {};
struct Disjunction
    : peg::seq<Conjunction,
               peg::star<Connective<'o', 'r'>, Conjunction, Reading<connect<Kind::disjunction>>>> {};
struct Implication
    : peg::seq<Disjunction, peg::opt<Connective<'i', 'm', 'p', 'l', 'i', 'e', 's'>, Nested<Implication>,
                                     Reading<connect<Kind::implication>>>> {};

}  // namespace

Condition read_condition(Words& words) {
  words.stop_at(Words::Stop::bracket);
  Pending pending{&words};
  auto input = lexicon::input_of(words.rest());
  peg::parse<Implication>(input, pending);
  if (const std::string_view extra = words.peek(); !extra.empty()) {
    words.fail_ahead(fmt::format("unexpected `{}`", extra),
                     suggestion(extra, word_list("and", "or", "implies")));
  }
  words.require_end();
  return pending.pop();
}

}  // namespace sandcheck::language
