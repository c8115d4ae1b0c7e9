#include "scenarios/settings/json_tree.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/json/basic_parser_impl.hpp>
#include <functional>
#include <utility>

#include "scenarios/text/text_file.hpp"

namespace sandcheck {
namespace {

/// The handler that `boost::json::basic_parser` calls.
class TreeBuilder {
 public:
  using Error = boost::system::error_code;
  using Piece = boost::json::string_view;

  static constexpr std::size_t max_object_size = limits::settings_bytes.most;
  static constexpr std::size_t max_array_size = limits::settings_bytes.most;
  static constexpr std::size_t max_key_size = limits::settings_bytes.most;
  static constexpr std::size_t max_string_size = limits::settings_bytes.most;

  explicit TreeBuilder(std::string_view source) : source_(source), open_(1) {}
  JsonNode take_root() { return std::move(open_.front().children.front()); }

  bool on_object_begin(Error& /*error*/) { return open(JsonType::object); }
  bool on_array_begin(Error& /*error*/) { return open(JsonType::array); }
  bool on_object_end(std::size_t /*size*/, Error& /*error*/) { return close(); }
  bool on_array_end(std::size_t /*size*/, Error& /*error*/) { return close(); }
  bool on_key_part(Piece piece, std::size_t /*size*/, Error& /*error*/) { return extend(next_.key, piece); }
  bool on_key(Piece piece, std::size_t /*size*/, Error& /*error*/) { return extend(next_.key, piece); }
  bool on_string_part(Piece piece, std::size_t /*size*/, Error& /*error*/) {
    return extend(next_.text, piece);
  }
  bool on_string(Piece piece, std::size_t /*size*/, Error& /*error*/) {
    return extend(next_.text, piece) && add(JsonType::string);
  }
  bool on_bool(bool value, Error& /*error*/) {
    next_.is_true = value;
    return add(JsonType::boolean);
  }
  bool on_int64(std::int64_t value, Piece /*piece*/, Error& /*error*/) { return add_number(value); }
  bool on_uint64(std::uint64_t value, Piece /*piece*/, Error& /*error*/) { return add_number(value); }
  bool on_double(double value, Piece /*piece*/, Error& /*error*/) { return add_number(value); }
  bool on_null(Error& /*error*/) { return add(JsonType::null); }

  static bool on_document_begin(Error& /*error*/) { return true; }
  static bool on_document_end(Error& /*error*/) { return true; }
  static bool on_number_part(Piece /*piece*/, Error& /*error*/) { return true; }
  static bool on_comment_part(Piece /*piece*/, Error& /*error*/) { return true; }
  static bool on_comment(Piece /*piece*/, Error& /*error*/) { return true; }

 private:
  /// Text before any escape is handed over in place, which tells where the parser is.
  bool extend(std::string& text, Piece piece) {
    const bool in_place = std::less<>()(source_.data(), piece.data()) &&
                          std::less<>()(piece.data(), source_.data() + source_.size());
    if (in_place && next_.key.empty() && next_.text.empty()) {
      next_.offset = static_cast<std::size_t>(piece.data() - source_.data()) - 1;
    }
    text.append(piece.data(), piece.size());
    return true;
  }

  JsonNode take_next(JsonType type) {
    next_.type = type;
    return std::exchange(next_, {.offset = next_.offset});
  }

  bool add(JsonType type) {
    open_.back().children.push_back(take_next(type));
    return true;
  }

  bool add_number(auto value) {
    next_.text = fmt::to_string(value);
    return add(JsonType::number);
  }

  bool open(JsonType type) {
    open_.push_back(take_next(type));
    return true;
  }

  bool close() {
    JsonNode finished = std::move(open_.back());
    open_.pop_back();
    open_.back().children.push_back(std::move(finished));
    return true;
  }

  std::string_view source_;
  std::vector<JsonNode> open_;
  JsonNode next_;
};

std::string likely_json_fix(std::string_view text, std::size_t offset) {
  const std::string_view rest = text.substr(offset);
  const auto at = [&](auto... marks) { return (rest.starts_with(marks) || ...); };
  if (at("\\") || text.substr(0, offset).ends_with('\\')) return R"(double each backslash: "C:\\Users")";
  if (at("“", "”", "„", "‘", "’", "'")) return "JSON takes straight double quotes only";
  if (at("\u00A0", "\u202F", "\u3000", "\u200B", "\uFEFF")) {
    return "a non-breaking or invisible space stands here: type a plain one";
  }
  if (at("#")) return "begin a comment with //";
  if (at("\"")) return "a comma or colon may be missing before this";
  if (at("\n", "\r")) return "a closing quote may be missing";
  return "look for a missing comma, quote or bracket; keys go in double quotes, and true and false in lower "
         "case";
}

}  // namespace

std::string canonical_text(const JsonNode& node) {
  std::vector<std::string> members;
  for (const JsonNode& child : node.children)
    members.push_back(fmt::format("{}:{}{}", child.key.size(), child.key, canonical_text(child)));
  std::ranges::sort(members);
  return fmt::format("({} {} {}:{} {})", word(node.type), node.is_true, node.text.size(), node.text,
                     fmt::join(members, ""));
}

JsonNode parse_json_tree(std::string_view text, const std::string& file) {
  // Boost ends a comment at a line feed only.
  std::string source = std::string(text) + '\n';
  std::ranges::replace(source, '\r', '\n');
  boost::json::parse_options options;
  options.allow_comments = true;
  options.allow_trailing_commas = true;
  options.max_depth = limits::nesting.most;
  boost::json::basic_parser<TreeBuilder> parser(options, source);
  boost::system::error_code error;
  const std::size_t read = parser.write_some(false, source.data(), source.size(), error);
  if (!error && read == source.size()) return parser.handler().take_root();

  const std::size_t offset = std::min(read, text.size());
  const Location place = locate(text, offset, file);
  if (error == boost::json::error::too_deep) throw past_limit(limits::nesting, place);
  if (error == boost::json::error::incomplete) {
    throw BadInput(place, "the JSON ends too early",
                   "close each bracket and comment; a file with no settings is {}");
  }
  if (!error) throw BadInput(place, "more follows the end of the JSON", "look for a `}` too many above");
  throw BadInput(place, "not valid JSON: " + error.message(), likely_json_fix(text, offset));
}

}  // namespace sandcheck
