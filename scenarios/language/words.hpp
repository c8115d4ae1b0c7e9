#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "model/vocabulary/bad_input.hpp"

namespace sandcheck::language {

/// Reads one line from left to right. What it cannot read is BadInput, with the column.
class Words {
 public:
  /// What ends a word, besides a blank.
  enum class Stop : std::uint8_t { arrow, colon, bracket };

  /// `file` and `line` must outlive it.
  Words(std::string_view line, std::string_view file, std::uint32_t number);

  void stop_at(Stop stop);

  /// The text not yet read.
  [[nodiscard]] std::string_view rest() const { return line_.substr(next_); }
  [[nodiscard]] bool at_end() const { return next_ == line_.size() || line_[next_] == '#'; }
  [[nodiscard]] bool at_quote() const;
  /// The next word as it is written; empty if none comes next.
  [[nodiscard]] std::string_view peek() const { return ahead_; }

  /// The next word, without its quotes. `what` is what should come, such as "a path".
  std::string take(std::string_view what);
  /// Takes the next word if it is this keyword.
  bool accept(std::string_view keyword);
  /// Takes punctuation, if it comes next.
  bool accept_sign(std::string_view sign);
  /// Takes one of the keywords, and says which. `what` is their kind, such as "switch".
  std::size_t take_one_of(std::span<const std::string_view> keywords, std::string_view what);
  bool take_on_off();
  /// A word in quotes, such as a property's name, whatever follows it.
  std::string take_quoted(std::string_view what);
  /// The rest of the line up to its comment, as free text.
  std::string take_title();
  void require_end();

  template <Worded Enum>
  Enum take_word(std::string_view what) {
    return every<Enum>[take_one_of(words<Enum>, what)];
  }

  /// Goes on from `rest`, a part of this line.
  void move_to(std::string_view rest);

  [[nodiscard]] std::uint32_t number() const { return number_; }
  /// Of the word that was last taken.
  [[nodiscard]] Location location() const;
  [[noreturn]] void fail(std::string cause, std::string fix = {}) const;
  /// The same, about what comes next.
  [[noreturn]] void fail_ahead(std::string cause, std::string fix = {});

  /// Runs a check that throws BadInput with no location, and places that at the word last taken.
  template <class Check>
  void placing(const Check& check) const {
    try {
      check();
    } catch (const BadInput& error) {
      fail(error.cause(), error.fix());
    }
  }

 private:
  std::string_view advance(std::size_t size);
  void refuse_malformed_word();

  std::string_view line_;
  std::string_view file_;
  std::uint32_t number_;
  Stop stop_ = Stop::arrow;
  std::size_t last_ = 0;
  std::size_t next_ = 0;
  std::string_view ahead_;
};

/// Hands over each line of a file that is not blank or a comment.
void for_each_line(std::string_view text, const std::string& file, const std::function<void(Words&)>& read);

/// `text` between quotes.
std::string in_quotes(std::string_view text);
/// `text` as one word: in quotes only if some place in the language would need them.
std::string as_word(std::string_view text);
/// `text` as `take_title` reads it.
std::string as_title(std::string_view text);

}  // namespace sandcheck::language
