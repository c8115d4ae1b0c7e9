#include "model/policy/rule.hpp"

#include <fmt/format.h>

namespace sandcheck::model {
namespace {

struct RuleFacts {
  Mark mark;
  std::string_view clause;
};

const RuleFacts& rule_facts(Rule rule) {
  using enum Mark;
  static constexpr std::array<RuleFacts, count_of<Rule>> table{{
      {documented, "the denied entry `{}` covers it"},
      {documented, "the readwrite entry `{}` is the deepest that covers it"},
      {documented, "the readonly entry `{}` is the deepest that covers it"},
      {documented, "`{}` is always writable"},
      {documented, "`{}` is always readable, and nothing makes it writable"},
      {documented, "`workspace` is on, which makes `{}` writable"},
      {documented, "`workspace` is on, which makes `{}` readable only"},
      {observed, "`dev-tools` is on, which makes the cache `{}` writable"},
      {observed, "`dev-tools` is on, which makes `{}` readable only"},
      {documented, "no entry or automatic grant covers it"},
      {observed, "the grant `{}` lies inside a denied folder, and wins there"},
      {documented, "the link `{}` on the way is not readable"},
      {assumed, "the link `{}` is itself denied, and grants can win inside denials"},
      {assumed, "it renames the link `{}`, or through it"},
      {assumed, "it would move the entry `{}` away from its rule"},
      {assumed, "both names are writable, in one folder, with no rule at or below either"},
      {assumed, "it leaves its folder, or a grant or entry lies at or below one of its names"},
      {documented, "Linux cannot control the local network apart from outbound for a spawned process"},
      {documented, "`local` is off, and `{}` is a local host"},
      {documented, "`outbound` is off, and `{}` is not a local host"},
      {documented, "the network is on, and no host rule is in force"},
      {documented, "on Windows, host rules bind only programs that honour the proxy"},
      {documented, "host rules are in force, and their proxy is the only way out"},
      {documented, "the blocked-hosts entry `{}` matches it"},
      {documented, "an allowed-hosts list has no entry that matches `{}`"},
      {documented, "`{}` is not blocked, and matches each allowed-hosts list that has entries"},
      {documented, "`git` is off"},
      {documented, "`gh` is off"},
      {documented, "a sandboxed command holds only a placeholder for the token"},
  }};
  return table[index_of(rule)];
}

}  // namespace

Mark mark_of(Rule rule) { return rule_facts(rule).mark; }

std::string to_text(const Verdict& verdict) {
  return fmt::format(fmt::runtime(rule_facts(verdict.rule).clause), verdict.subject);
}

}  // namespace sandcheck::model
