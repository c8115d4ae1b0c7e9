#include "tests/support/pages.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "tests/support/catch.hpp"

namespace sandcheck::testing {

std::vector<std::string> fenced_blocks(const std::string& page, const std::string& kind) {
  const std::string fence = "```" + kind + '\n';
  std::vector<std::string> blocks;
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  REQUIRE_FALSE(blocks.empty());
  return blocks;
}

std::vector<std::string> commands_in(const std::string& page_file, const std::string& text) {
  const std::vector<std::string> blocks = fenced_blocks(Scratch().read(source_file(page_file)), "sh");
  const auto block = std::ranges::find_if(
      blocks, [&](const std::string& one) { return one.find(text) != std::string::npos; });
  REQUIRE(block != blocks.end());
  std::istringstream lines(boost::replace_all_copy(*block, "\\\n", ""));
  std::vector<std::string> commands;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('#')) commands.push_back(line);
  }
  return commands;
}

std::string statuses_of(const Scratch& scratch, const std::vector<std::string>& commands) {
  std::string statuses;
  for (const std::string& command : commands) {
    const Finished finished = scratch.run("export HOME=$PWD GITHUB_STEP_SUMMARY=job-summary.md PATH=$PATH:'" +
                                          source_file("build-agents/bin") + "'; " + command);
    UNSCOPED_INFO(command << '\n' << finished.err << finished.out.substr(0, 2000));
    statuses += std::to_string(finished.status);
  }
  return statuses;
}

}  // namespace sandcheck::testing
