#include "scenarios/language/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "scenarios/text/lexicon.hpp"
#include "scenarios/text/text_file.hpp"

namespace sandcheck::language {
namespace {

using lexicon::matched;

struct LineBreak : peg::sor<peg::string<'\r', '\n'>, peg::any> {};
struct NoStop : peg::failure {};
struct Phrase : peg::sor<lexicon::InQuotes, lexicon::InCurlyQuotes> {};

/// Free text may hold a lone quote, or `=>`.
struct TitleWord
    : peg::seq<
          peg::not_at<lexicon::LineEnd>,
          peg::plus<peg::sor<lexicon::InQuotes, peg::seq<peg::not_at<lexicon::Blank>, lexicon::Printable>>>> {
};
struct Title : peg::list<TitleWord, peg::plus<lexicon::Blank>> {};

struct SafeWord
    : peg::seq<peg::not_at<peg::sor<lexicon::LineEnd, lexicon::SingleQuote, lexicon::CurlyQuote>>,
               lexicon::BareText<peg::sor<lexicon::Arrow, lexicon::ClaimColon, lexicon::Bracket>>> {};

template <class Rule>
struct Unquote : peg::nothing<Rule> {};

struct KeepText {
  template <class Match>
  static void apply(const Match& match, std::string& text) {
    text += match.string_view();
  }
};
template <>
struct Unquote<lexicon::BareText<NoStop>> : KeepText {};
template <>
struct Unquote<lexicon::CurlyText> : KeepText {};
template <>
struct Unquote<lexicon::QuotedText> {
  template <class Match>
  static void apply(const Match& match, std::string& text) {
    text += boost::replace_all_copy(match.string(), "\"\"", "\"");
  }
};

std::string without_quotes(std::string_view word) {
  if (word.find('"') == std::string_view::npos && matched<lexicon::CurlyQuote>(word) == 0) {
    return std::string(word);
  }
  std::string text;
  auto input = lexicon::input_of(word);
  peg::parse<lexicon::Word<NoStop>, Unquote>(input, text);
  return text;
}

std::size_t word_size(std::string_view text, Words::Stop stop) {
  if (stop == Words::Stop::arrow) return matched<lexicon::Word<lexicon::Arrow>>(text);
  if (stop == Words::Stop::colon) return matched<lexicon::Word<lexicon::ClaimColon>>(text);
  return matched<lexicon::Word<lexicon::Bracket>>(text);
}

std::string title_from(std::string_view written) {
  const bool is_quoted = !written.empty() && matched<Phrase>(written) == written.size();
  return is_quoted ? without_quotes(written) : on_one_line(written);
}

}  // namespace

Words::Words(std::string_view line, std::string_view file, std::uint32_t number)
    : line_(line), file_(file), number_(number), last_(matched<lexicon::Blanks>(line)), next_(last_) {
  if (line.size() > limits::line_bytes.most) throw past_limit(limits::line_bytes, location());
  stop_at(Stop::arrow);
}

bool Words::at_quote() const { return matched<lexicon::AnyQuote>(rest()) > 0; }

void Words::stop_at(Stop stop) {
  stop_ = stop;
  ahead_ = rest().substr(0, word_size(rest(), stop));
}

std::string_view Words::advance(std::size_t size) {
  last_ = next_;
  next_ += size;
  next_ += matched<lexicon::Blanks>(rest());
  stop_at(stop_);
  return line_.substr(last_, size);
}

void Words::refuse_malformed_word() {
  if (at_end()) return;
  if (matched<lexicon::SingleQuote>(rest()) > 0)
    fail_ahead("this kind of quote holds nothing", "use double quotes");
  const std::size_t plain = matched<peg::star<lexicon::Printable>>(rest());
  if (plain < rest().size() && (plain == 0 || at_quote())) {
    next_ += plain;
    fail_ahead("a control character", "remove it");
  }
  if (at_quote() && peek().empty()) {
    fail_ahead("this quote is never closed", R"(close it; between quotes, write a quote as "")");
  }
}

std::string Words::take(std::string_view what) {
  const std::string_view word = peek();
  if (word.empty()) {
    refuse_malformed_word();
    fail_ahead(fmt::format("{} is missing", what));
  }
  return without_quotes(advance(word.size()));
}

bool Words::accept(std::string_view keyword) {
  if (!same_word(peek(), keyword)) return false;
  advance(keyword.size());
  return true;
}

bool Words::accept_sign(std::string_view sign) {
  if (!rest().starts_with(sign)) return false;
  advance(sign.size());
  return true;
}

std::size_t Words::take_one_of(std::span<const std::string_view> keywords, std::string_view what) {
  const std::string_view written = peek();
  if (written.empty()) {
    refuse_malformed_word();
    fail_ahead(fmt::format("the {} is missing", what),
               fmt::format("use one of: {}", fmt::join(keywords, ", ")));
  }
  const std::string text = without_quotes(advance(written.size()));
  const auto found = std::ranges::find_if(keywords, [&](auto keyword) { return same_word(keyword, text); });
  if (found == keywords.end()) fail(fmt::format("unknown {} `{}`", what, text), suggestion(text, keywords));
  return static_cast<std::size_t>(found - keywords.begin());
}

bool Words::take_on_off() { return take_one_of(word_list("on", "off"), "value") == 0; }

std::string Words::take_quoted(std::string_view what) {
  const std::size_t size = matched<Phrase>(rest());
  return size == 0 ? take(what) : without_quotes(advance(size));
}

std::string Words::take_title() {
  std::string title = title_from(advance(matched<Title>(rest())));
  require_end();
  if (title.empty()) fail("the title is missing", "write `scenario TITLE`");
  return title;
}

void Words::require_end() {
  if (at_end()) return;
  refuse_malformed_word();
  const std::string_view extra = rest().substr(0, matched<TitleWord>(rest()));
  const bool like_arrow = extra.starts_with("->") || extra.starts_with('=') || extra.starts_with("⇒");
  fail_ahead(fmt::format("unexpected `{}`", extra),
             like_arrow ? "one `=> OUTCOME` may follow a step, and nothing else"
                        : "put a text with spaces in double quotes, and begin a comment with #");
}

void Words::move_to(std::string_view rest) {
  next_ = static_cast<std::size_t>(rest.data() - line_.data());
  advance(0);
}

Location Words::location() const {
  Location place = locate(line_, last_, std::string(file_));
  place.line = number_;
  return place;
}

void Words::fail(std::string cause, std::string fix) const {
  throw BadInput(location(), std::move(cause), std::move(fix));
}

void Words::fail_ahead(std::string cause, std::string fix) {
  last_ = next_;
  fail(std::move(cause), std::move(fix));
}

void for_each_line(std::string_view text, const std::string& file, const std::function<void(Words&)>& read) {
  if (static_cast<std::size_t>(std::ranges::count(text, '\n')) > limits::lines.most) {
    throw past_limit(limits::lines, {file});
  }
  text = require_utf8(text, file);
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    if (number > limits::lines.most) throw past_limit(limits::lines, {file});
    const std::string_view line = text.substr(0, matched<peg::star<peg::not_one<'\r', '\n'>>>(text));
    text.remove_prefix(line.size());
    text.remove_prefix(matched<LineBreak>(text));
    if (Words words(line, file, number); !words.at_end()) read(words);
  }
}

std::string in_quotes(std::string_view text) {
  return '"' + boost::replace_all_copy(on_one_line(text), "\"", "\"\"") + '"';
}

std::string as_word(std::string_view text) {
  const auto is_text = [&](std::string_view connective) { return same_word(connective, text); };
  const bool is_safe = !text.empty() && matched<SafeWord>(text) == text.size() &&
                       std::ranges::none_of(word_list("and", "or", "implies"), is_text);
  return is_safe ? std::string(text) : in_quotes(text);
}

std::string as_title(std::string_view text) {
  const std::string line = on_one_line(text);
  return matched<Title>(line) == line.size() && title_from(line) == line ? line : in_quotes(line);
}

}  // namespace sandcheck::language
