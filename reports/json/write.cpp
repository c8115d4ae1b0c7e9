#include <fmt/format.h>

#include <array>
#include <boost/json/serializer.hpp>
#include <utility>

#include "reports/json/results.hpp"
#include "reports/json/schema.hpp"
#include "reports/summary.hpp"
#include "reports/text.hpp"
#include "reports/troubles.hpp"
#include "scenarios/print.hpp"

namespace sandcheck::reports {
namespace {

/// Writes members as they come: a tree of a million steps would cost more than simulating them. Each object
/// of an array starts a line, so that a committed baseline has readable diffs.
class JsonWriter {
 public:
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

  std::string document(std::string_view format, const auto& write_members) {
    enclose([&] {
      (*this)("format", format);
      (*this)("format_version", json_format_version);
      write_members();
    });
    text_ += '\n';
    return std::move(text_);
  }

 private:
  void begin(std::string_view key) {
    if (text_.back() != '{') text_ += ',';
    text_ += '"';
    text_ += key;
    text_ += "\":";
  }

  void enclose(const auto& write_members) {
    if (text_.ends_with('[') || text_.ends_with(',')) text_ += '\n';
    text_ += '{';
    write_members();
    text_ += '}';
  }

  void list(const auto& items, const auto& write_item) {
    text_ += '[';
    for (bool first = true; const auto& item : items) {
      if (!std::exchange(first, false)) text_ += ',';
      write_item(item);
    }
    text_ += ']';
  }

  void put_string(std::string_view value) {
    const std::string valid = valid_utf8(value);
    serializer_.reset(boost::json::string_view(valid));
    while (!serializer_.done()) {
      const auto piece = serializer_.read(buffer_.data(), buffer_.size());
      text_.append(piece.data(), piece.size());
    }
  }

  template <class Value>
  void put(const Value& value) {
    if constexpr (std::convertible_to<Value, std::string_view>) {
      put_string(value);
    } else if constexpr (Worded<Value>) {
      put_string(word(value));
    } else if constexpr (std::same_as<Value, Answer>) {
      put_string(to_text(value));
    } else if constexpr (std::same_as<Value, std::optional<Answer>>) {
      put_string(value ? to_text(*value) : std::string());

    } else if constexpr (std::integral<Value>) {
      text_ += fmt::to_string(value);
    } else if constexpr (std::ranges::range<Value>) {
      list(value, [this](const auto& item) { this->put(item); });
    } else {
      enclose([&] { members(*this, value); });
    }
  }

  std::string text_;
  boost::json::serializer serializer_;
  std::array<char, 4096> buffer_{};
};

void write_comparison(JsonWriter& json, const sim::Comparison& comparison, const RunResult& run) {
  json("known_mismatches", titles_with(sim::Change::known_mismatch, comparison, run));
  json("known_unsupported", titles_with(sim::Change::known_unsupported, comparison, run));
  json("new_mismatches", titles_with(sim::Change::new_mismatch, comparison, run));
  json("now_unsupported", titles_with(sim::Change::now_unsupported, comparison, run));
  json("mended", titles_with(sim::Change::mended, comparison, run));
  json("vanished", comparison.vanished);
  json("warnings", comparison.warnings);
}

void write_decision(JsonWriter& json, const sim::Conclusion& conclusion, const RunResult& rows) {
  json("decision", conclusion.is_go() ? "go" : "no-go");
  json.objects("rows", rows.scenarios, [&](const ScenarioResult& row) {
    json("name", row.title);
    json("result", row.label);
    json("id", row.id);
    json.sparse("reason", first_trouble(row));
  });
}

void write_generated(JsonWriter& json, const Scenario& scenario) {
  json("id", id_of(scenario));
  json("title", scenario.title);
  json("profile", profile_of(scenario.header));
  json("platform", platform_of(scenario.header));
  json("text", to_text(scenario));
  json.objects("steps", scenario.lines, [&](const Line& line) {
    json("text", to_text(line.step));
    json("expected", line.expected.value_or(Answer()));
  });
}

}  // namespace

std::string results_json(const sim::Findings& findings) {
  const sim::Conclusion conclusion = conclude(findings);
  JsonWriter json;
  return json.document("sandcheck-results", [&] {
    json("exit", index_of(conclusion.exit));
    json("reasons", conclusion.reasons);
    if (findings.run && findings.receipt) write_decision(json, conclusion, *findings.run);
    if (findings.run && findings.comparison) {
      json.object("baseline", [&] { write_comparison(json, *findings.comparison, *findings.run); });
    }
    members(json, findings);
  });
}

std::string suite_json(const sim::Suite& suite) {
  const sim::SuiteFacts facts = facts_of(suite);
  JsonWriter json;
  return json.document("sandcheck-suite", [&] {
    members(json, facts);
    json("faults", suite.faults);
    json.objects("scenarios", suite.scenarios,
                 [&](const Scenario& scenario) { write_generated(json, scenario); });
  });
}

}  // namespace sandcheck::reports
