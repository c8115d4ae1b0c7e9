#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/vocabulary/words.hpp"

namespace sandcheck {

SANDCHECK_WORDS(JsonType, object, array, string, boolean, number, null)
constexpr auto words_of(JsonType /*tag*/) {
  return names_but<JsonType>({{JsonType::object, "an object"},
                              {JsonType::array, "a list"},
                              {JsonType::string, "a text"},
                              {JsonType::boolean, "true or false"},
                              {JsonType::number, "a number"}});
}

/// A JSON value that keeps what Boost's own forgets: where it stands, and keys that come twice.
struct JsonNode {
  JsonType type = JsonType::null;
  std::string key;
  std::size_t offset = 0;  ///< of its key or, in a list, of the nearest text
  bool is_true = false;
  std::string text;
  std::vector<JsonNode> children;
};

/// A text that equal values share, whatever the order of their keys and items.
std::string canonical_text(const JsonNode& node);

/// Reads JSON with comments and trailing commas. Throws BadInput.
JsonNode parse_json_tree(std::string_view text, const std::string& file);

}  // namespace sandcheck
