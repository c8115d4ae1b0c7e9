#pragma once

#include <string_view>
#include <tao/pegtl.hpp>

namespace sandcheck {
namespace peg = tao::pegtl;
}

/// The characters and words of the language. PEGTL is slow to compile, so no header includes this one.
namespace sandcheck::lexicon {

using Input = peg::memory_input<peg::tracking_mode::lazy, peg::eol::lf, const char*>;

inline Input input_of(std::string_view text) { return {text.data(), text.size(), ""}; }

/// How many bytes at the start of `text` the rule matches; 0 if it does not.
template <class Rule>
[[gnu::flatten]] std::size_t matched(std::string_view text) {
  Input input = input_of(text);
  return peg::parse<Rule>(input) ? text.size() - input.size() : 0;
}

/// Most of any text, and never a stop: it is tried first for speed.
struct Ordinary : peg::ranges<'*', '9', '?', '~'> {};
struct Printable : peg::sor<peg::range<' ', '~'>, peg::utf8::range<0xA0, 0x10FFFF>> {};

/// Also what editors and web pages put in place of a space, and the byte-order marks of joined files.
struct Blank : peg::seq<peg::not_at<Ordinary>,
                        peg::sor<peg::blank, peg::utf8::one<0xA0, 0x202F, 0x205F, 0x3000, 0xFEFF>,
                                 peg::utf8::range<0x2000, 0x200B>>> {};
struct Blanks : peg::star<Blank> {};
struct LineEnd : peg::sor<peg::eof, peg::one<'#'>> {};
struct Arrow : peg::string<'=', '>'> {};

struct Quote : peg::one<'"'> {};
struct CurlyQuote : peg::utf8::one<0x201C, 0x201D, 0x201E> {};
struct SingleQuote : peg::utf8::one<'\'', '`', 0x2018, 0x2019> {};
struct AnyQuote : peg::sor<Quote, CurlyQuote> {};

/// Between quotes, a doubled quote stands for one.
struct QuotedText : peg::star<peg::sor<peg::two<'"'>, peg::seq<peg::not_at<Quote>, Printable>>> {};
struct CurlyText : peg::star<peg::not_at<AnyQuote>, Printable> {};
struct InQuotes : peg::seq<Quote, QuotedText, Quote> {};
struct InCurlyQuotes : peg::seq<CurlyQuote, CurlyText, AnyQuote> {};

/// A word ends at a blank or at `Stop`. Any part of it may be in quotes; curly ones count at its start only.
template <class Stop>
struct BareText
    : peg::plus<peg::sor<Ordinary, peg::seq<peg::not_at<peg::sor<Blank, Quote, Stop>>, Printable>>> {};
template <class Stop>
struct Word
    : peg::seq<peg::not_at<peg::sor<LineEnd, SingleQuote>>,
               peg::if_then_else<peg::at<CurlyQuote>, InCurlyQuotes, peg::sor<InQuotes, BareText<Stop>>>,
               peg::star<peg::sor<InQuotes, BareText<Stop>>>> {};

/// The colon before a condition, unlike those of `C:\` and `::1`.
struct ClaimColon : peg::seq<peg::one<':'>, peg::at<peg::sor<Blank, peg::one<'('>, peg::eof>>> {};
struct Bracket : peg::one<'(', ')'> {};

}  // namespace sandcheck::lexicon
