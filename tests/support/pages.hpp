#pragma once

#include <string>
#include <vector>

#include "tests/support/catch.hpp"

namespace sandcheck::testing {

/// The code blocks of one kind in a Markdown page, which must have some.
inline std::vector<std::string> fenced_blocks(const std::string& page, const std::string& kind) {
  const std::string fence = "```" + kind + '\n';
  std::vector<std::string> blocks;
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  REQUIRE_FALSE(blocks.empty());
  return blocks;
}

}  // namespace sandcheck::testing
