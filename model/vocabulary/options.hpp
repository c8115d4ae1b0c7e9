#pragma once

#include "model/vocabulary/words.hpp"

namespace sandcheck {

/// A point on which designs differ.
struct OptionFacts {
  std::string_view name;
  std::array<std::string_view, 4> choices;  ///< two or more
  std::string_view question;

  [[nodiscard]] constexpr std::span<const std::string_view> values() const {
    return {choices.begin(), std::ranges::find(choices, "")};
  }
};

// clang-format off
inline constexpr auto option_table = std::to_array<OptionFacts>({
    {"command-scope",       {"session", "saved", "saved-unless-required"}, "Does /sandbox in a session also write the saved default?"},
    {"command-reloads",     {"no", "yes", "unless-required"}, "Does /sandbox load the saved policy?"},
    {"choice-on-restart",   {"kept", "dropped", "flag-kept"}, "Does a session's own on or off survive a restart?"},
    {"off-when-required",   {"refused", "opt-out"},    "What does /sandbox off do when the enterprise requires the sandbox?"},
    {"broken-host",         {"fail", "decline"},       "What happens on a host that cannot sandbox?"},
    {"workspace-grant",     {"whole", "cwd"},          "What is writable when the working directory is a subfolder?"},
    {"default-on-restart",  {"reread", "kept"},        "Does a restart follow a changed default?"},
    {"ban-revokes-opt-out", {"yes", "no"},             "Does a new ban on bypass end an existing opt-out?"},
    {"grant-in-deny",       {"denied", "granted", "commands"}, "Who wins when a grant lies inside a denied folder?"},
    {"managed-readonly",    {"filters", "ignored"},    "Does a managed read-only list drop the user's read-only entries?"},
    {"managed-reload",      {"replaces", "tightens"},  "Does a running session lose the managed settings that it began with?"},
    {"host-check",          {"current", "at-launch"},  "Does a session notice that the host was mended, or broke?"},
    {"failed-start",        {"waits", "retries"},      "What follows a sandbox that did not start?"},
    {"blocked-session",     {"restarts", "latched"},   "Can a session that had to block ever go on?"},
    {"bypass-when-blocked", {"blocked", "runs"},       "Does an approved bypass run while the session must block?"},
    {"opt-out-status",      {"tracked", "forgotten"},  "Can an opt-out lapse and still let commands out?"},
    {"refused-command",     {"keeps-prompt", "closes-prompt"}, "Does a prompt outlast a command that is refused?"},
    {"session-switch",      {"accepted", "refused-below-managed"}, "Is a session's own choice refused if its policy lacks a managed restriction?"},
    {"forced-policy",       {"saved", "bare"},         "What policy has a session that a requirement confines against its own switch?"},
    {"servers",             {"current", "long-lived"}, "Does a running MCP server follow the session's policy?"},
    {"detached-process",    {"ended", "survives"},     "Does a detached process outlive the switch to the sandbox?"},
    {"rejected-user-file",  {"applied", "void"},       "What becomes of a user's file with a value that Copilot rejects?"},
    {"rejected-managed",    {"applied", "dropped"},    "What becomes of managed entries and files that Copilot rejects?"},
    {"hidden-cwd",          {"runs", "fails"},         "Does a sandbox start if the working directory is not in it?"},
    {"readable-grants",     {"fill-gaps", "compete"},  "Can a readable automatic grant make part of a writable folder read-only?"},
    {"tool-paths",          {"same", "by-caller"},     "Do all callers get the same developer-tool paths?"},
    {"git-grant",           {"always", "from-subfolder"}, "Is the workspace's .git a grant of its own?"},
    {"renamed-parent",      {"denied", "allowed"},     "Can the parent of a denied or read-only path be renamed?"},
    {"linked-grant",        {"text", "followed"},      "Does a grant that passes through a link open where it leads?"},
    {"prompts",             {"any-denial", "recognised"}, "Which denials of a command open a prompt?"},
    {"loopback",            {"shared", "private"},     "Does a command share the machine's localhost?"},
    {"lan",                 {"by-local", "by-outbound"}, "What lets a command reach the local network?"},
    {"ipv6",                {"routed", "proxy-only"},  "Can a command reach an IPv6 address directly?"},
    {"token-mask",          {"always", "shell-with-gh"}, "Who gets a placeholder for an exported token?"},
    {"lent-credentials",    {"any-caller", "shell"},   "Who can use the git and gh credentials that Copilot lends?"}});
// clang-format on

/// A row of the table.
enum class Option : std::uint8_t {};

constexpr const OptionFacts& facts_of(Option option) { return option_table[index_of(option)]; }

constexpr auto words_of(Option /*tag*/) {
  std::array<std::string_view, option_table.size()> names;
  std::ranges::transform(option_table, names.begin(), &OptionFacts::name);
  return names;
}

/// One value of one option.
struct OptionValue {
  constexpr OptionValue(Option of, std::size_t number)
      : option(of), index(static_cast<std::uint8_t>(number)) {}
  /// From a text such as "grant-in-deny granted". One that the table lacks does not compile.
  consteval OptionValue(const char* literal) {
    const std::string_view text = literal;
    option = every<Option>.at(std::ranges::find(words<Option>, text.substr(0, text.find(' '))) -
                              words<Option>.begin());
    while (facts_of(option).choices.at(index) != text.substr(text.find(' ') + 1)) ++index;
  }

  [[nodiscard]] constexpr std::string_view value() const { return facts_of(option).choices[index]; }
  auto operator<=>(const OptionValue&) const = default;

  Option option{};
  std::uint8_t index = 0;
};

/// "grant-in-deny granted".
inline std::string to_text(OptionValue one) {
  return std::string(word(one.option)).append(" ").append(one.value());
}

/// The design under study: a value for each option.
class Options {
 public:
  [[nodiscard]] constexpr bool has(OptionValue one) const {
    return indices_[index_of(one.option)] == one.index;
  }
  [[nodiscard]] constexpr OptionValue operator[](Option option) const {
    return {option, indices_[index_of(option)]};
  }
  constexpr void set(OptionValue one) { indices_[index_of(one.option)] = one.index; }
  bool operator==(const Options&) const = default;

 private:
  std::array<std::uint8_t, count_of<Option>> indices_{};
};

}  // namespace sandcheck
