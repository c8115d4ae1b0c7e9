#include <fmt/format.h>

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/stream_parser.hpp>
#include <boost/json/value.hpp>

#include "reports/formats/json.hpp"
#include "reports/formats/json_schema.hpp"
#include "scenarios/text/text_file.hpp"

namespace sandcheck::reports {
namespace {

constexpr std::string_view how_to_make_results =
    "give the --json output of check, sim, replay, verify, accept or judge";

class JsonReader {
 public:
  JsonReader(const boost::json::object& object, const std::string& file) : object_(&object), file_(&file) {}

  void operator()(std::string_view key, auto& field) const {
    if (!object_->contains(key)) refuse(key, "is missing");
    take(key, object_->at(key), field);
  }
  void usual(std::string_view key, auto& field) const {
    const boost::json::value* value = object_->if_contains(key);
    if (value != nullptr && !value->is_null()) take(key, *value, field);
  }
  void sparse(std::string_view key, auto& field) const { usual(key, field); }
  void derived(std::string_view /*key*/, const auto& /*value*/) const {}

 private:
  [[noreturn]] void refuse(std::string_view key, std::string_view problem) const {
    throw BadInput({*file_}, fmt::format("`{}` {}", key, problem), std::string(how_to_make_results));
  }

  template <class Held>
  const Held& expect(std::string_view key, const Held* held, std::string_view kind) const {
    if (held == nullptr) refuse(key, fmt::format("must be {}", kind));
    return *held;
  }

  template <class Field>
  void take_text(std::string_view key, std::string_view text, Field& field) const {
    if constexpr (Worded<Field>) {
      field = require_word<Field>(text, key, {*file_});
    } else if constexpr (std::same_as<Field, Answer>) {
      const std::optional<Answer> answer = answer_from(text);
      if (!answer) refuse(key, fmt::format("is `{}`, which is no outcome", text));
      field = *answer;
    } else {
      field = text;
    }
  }

  template <class Field>
  void take(std::string_view key, const boost::json::value& value, Field& field) const {
    if constexpr (Worded<Field> || std::same_as<Field, Answer> || std::same_as<Field, std::string>) {
      take_text(key, expect(key, value.if_string(), "a string"), field);
    } else if constexpr (std::same_as<Field, bool>) {
      field = expect(key, value.if_bool(), "true or false");
    } else if constexpr (std::is_arithmetic_v<Field>) {
      boost::system::error_code error;
      field = value.to_number<Field>(error);
      if (error) refuse(key, "must be a number in range");
    } else if constexpr (std::same_as<Field, std::shared_ptr<const Evidence>>) {
      const auto evidence = std::make_shared<Evidence>();
      take(key, value, *evidence);
      field = evidence;
    } else if constexpr (requires { field.has_value(); }) {
      if (!value.is_string() || !value.get_string().empty()) take(key, value, field.emplace());
    } else if constexpr (requires { field.emplace_back(); }) {
      for (const auto& item : expect(key, value.if_array(), "an array"))
        take(key, item, field.emplace_back());
    } else {
      const JsonReader inner(expect(key, value.if_object(), "an object"), *file_);
      members(inner, field);
    }
  }

  const boost::json::object* object_;
  const std::string* file_;
};

boost::json::value parse_document(std::string_view text, const std::string& file) {
  boost::json::stream_parser parser;
  parser.reset(boost::json::make_shared_resource<boost::json::monotonic_resource>());
  boost::system::error_code error;
  const std::size_t taken = parser.write(text, error);
  if (!error) parser.finish(error);
  if (error) {
    throw BadInput(locate(text, taken, file), "this is not whole JSON: " + error.message(),
                   std::string(how_to_make_results));
  }
  return parser.release();
}

/// Room for each part that the document has.
Findings shape_of(const boost::json::object& top) {
  Findings findings;
  if (top.contains("check") || top.contains("properties")) findings.check.emplace();
  if (top.contains("replay") || top.contains("totals")) findings.run.emplace();
  if (top.contains("generated")) findings.suite.emplace();
  if (top.contains("decision")) findings.receipt.emplace();
  return findings;
}

}  // namespace

Findings parse_results(std::string_view text, const std::string& file) {
  const boost::json::value document = parse_document(text, file);
  Findings findings = document.is_object() ? shape_of(document.get_object()) : Findings();
  if (!findings.check && !findings.run) {
    throw BadInput({file}, "this file holds no results", std::string(how_to_make_results));
  }
  const JsonReader json(document.get_object(), file);
  std::uint64_t version = json_format_version;
  json.usual("format_version", version);
  if (version != json_format_version) {
    throw BadInput(
        {file},
        fmt::format("its format has version {}, and this sandcheck reads {}", version, json_format_version),
        "use the sandcheck that wrote it, or make it again");
  }
  members(json, findings);
  return findings;
}

Findings read_results(const std::string& file) {
  const std::string text = read_text(file);
  return parse_results(require_utf8(text, file), file);
}

}  // namespace sandcheck::reports
