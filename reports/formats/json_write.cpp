#include <algorithm>
#include <boost/json/serializer.hpp>
#include <utility>

#include "reports/formats/json.hpp"
#include "reports/formats/json_schema.hpp"
#include "reports/text/failures.hpp"
#include "reports/text/summary.hpp"
#include "reports/text/text.hpp"
#include "scenarios/language/print.hpp"

namespace sandcheck::reports {
namespace {

/// Writes members as they come: a tree of a million steps would cost more than simulating them. Each item
/// of an array starts a line, so that a committed baseline has readable diffs.
class JsonWriter {
 public:
  explicit JsonWriter(TextSink sink) : sink_(std::move(sink)) {}

  void operator()(std::string_view key, const auto& field) {
    begin(key);
    put(field);
  }
  void usual(std::string_view key, const auto& field) { (*this)(key, field); }
  void derived(std::string_view key, const auto& value) { (*this)(key, value); }

  template <class Field>
  void sparse(std::string_view key, const Field& field) {
    if constexpr (requires { *field; }) {
      if (field) (*this)(key, *field);
    } else if constexpr (requires { field.empty(); }) {
      if (!field.empty()) (*this)(key, field);
    } else if (field != Field()) {
      (*this)(key, field);
    }
  }

  void object(std::string_view key, const auto& write_members) {
    begin(key);
    enclose(write_members);
  }

  /// An array with an object for each item.
  void objects(std::string_view key, const auto& items, const auto& write_members) {
    begin(key);
    list(items, [&](const auto& item) { enclose([&] { write_members(item); }); });
  }

  void document(std::string_view format, const auto& write_members) {
    enclose([&] {
      (*this)("format", format);
      (*this)("format_version", json_format_version);
      write_members();
    });
    append("\n");
    flush();
  }

 private:
  void flush() { sink_({buffer_.data(), std::exchange(used_, 0)}); }

  /// For a piece that is shorter than the buffer.
  void append(std::string_view piece) {
    if (used_ + piece.size() > buffer_.size()) flush();
    std::ranges::copy(piece, buffer_.begin() + static_cast<std::ptrdiff_t>(used_));
    used_ += piece.size();
  }

  void begin(std::string_view key) {
    append(std::exchange(is_first_member_, false) ? "\"" : ",\"");
    append(key);
    append("\":");
  }

  void enclose(const auto& write_members) {
    append("{");
    is_first_member_ = true;
    write_members();
    is_first_member_ = false;
    append("}");
  }

  void list(const auto& items, const auto& write_item) {
    append("[");
    for (bool first = true; const auto& item : items) {
      append(std::exchange(first, false) ? "\n" : ",\n");
      write_item(item);
    }
    append("]");
  }

  void put_word(std::string_view plain) {
    append("\"");
    append(plain);
    append("\"");
  }

  void put_string(std::string_view value) {
    const std::string valid = valid_utf8(value);
    serializer_.reset(boost::json::string_view(valid));
    while (!serializer_.done()) {
      if (used_ == buffer_.size()) flush();
      used_ += serializer_.read(&buffer_[used_], buffer_.size() - used_).size();
    }
  }

  template <class Value>
  void put(const Value& value) {
    if constexpr (std::convertible_to<Value, std::string_view>) {
      put_string(value);
    } else if constexpr (Worded<Value>) {
      put_word(word(value));
    } else if constexpr (std::same_as<Value, Answer>) {
      put_word(to_text(value));
    } else if constexpr (std::same_as<Value, std::optional<Answer>>) {
      put_word(value ? to_text(*value) : std::string());

    } else if constexpr (std::same_as<Value, bool>) {
      append(value ? "true" : "false");
    } else if constexpr (std::integral<Value>) {
      append(std::to_string(value));
    } else if constexpr (std::ranges::range<Value>) {
      list(value, [this](const auto& item) { this->put(item); });
    } else {
      enclose([&] { members(*this, value); });
    }
  }

  TextSink sink_;
  boost::json::serializer serializer_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 16U);
  std::size_t used_ = 0;
  bool is_first_member_ = true;
};

void write_comparison(JsonWriter& json, const Comparison& comparison, const RunResult& run) {
  json("known_mismatches", titles_with(Change::known_mismatch, comparison, run));
  json("known_unsupported", titles_with(Change::known_unsupported, comparison, run));
  json("new_mismatches", titles_with(Change::new_mismatch, comparison, run));
  json("now_unsupported", titles_with(Change::now_unsupported, comparison, run));
  json("mended", titles_with(Change::mended, comparison, run));
  json("vanished", comparison.vanished);
  json("warnings", comparison.warnings);
}

void write_decision(JsonWriter& json, const Conclusion& conclusion, const RunResult& rows) {
  json("decision", conclusion.is_go() ? "go" : "no-go");
  json.objects("rows", rows.scenarios, [&](const ScenarioResult& row) {
    json("name", row.title);
    json("result", row.label);
    json("id", row.id);
    json.sparse("reason", first_failure(row));
  });
}

void write_generated(JsonWriter& json, const Scenario& scenario) {
  json("id", id_of(scenario));
  json("title", scenario.title);
  json("profile", profile_of(scenario.header).name);
  json("platform", platform_of(scenario.header));
  json("text", to_text(scenario));
  json.objects("steps", scenario.lines, [&](const Line& line) {
    json("text", to_text(line.step));
    json("expected", line.expected.value_or(Answer()));
  });
}

}  // namespace

void write_results_json(const Findings& findings, const TextSink& sink) {
  const Conclusion conclusion = conclude(findings);
  JsonWriter json(sink);
  json.document("sandcheck-results", [&] {
    json("exit", index_of(conclusion.exit));
    json("reasons", conclusion.reasons);
    if (findings.run && findings.receipt) write_decision(json, conclusion, *findings.run);
    if (findings.run && findings.comparison) {
      json.object("baseline", [&] { write_comparison(json, *findings.comparison, *findings.run); });
    }
    members(json, findings);
  });
}

std::string results_json(const Findings& findings) {
  std::string text;
  write_results_json(findings, [&](std::string_view piece) { text += piece; });
  return text;
}

std::string suite_json(const Suite& suite) {
  const SuiteFacts facts = facts_of(suite);
  std::string text;
  JsonWriter json([&](std::string_view piece) { text += piece; });
  json.document("sandcheck-suite", [&] {
    members(json, facts);
    json("faults", suite.faults);
    json.objects("scenarios", suite.scenarios,
                 [&](const Scenario& scenario) { write_generated(json, scenario); });
  });
  return text;
}

}  // namespace sandcheck::reports
