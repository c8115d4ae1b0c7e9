#include "scenarios/settings/other_keys.hpp"

#include <algorithm>
#include <vector>

namespace sandcheck {
namespace {

struct KeyGroup {
  JsonType type;
  bool bears_on_agent;
  std::vector<std::string_view> keys;
};

const KeyGroup* group_of(std::string_view key) {
  using enum JsonType;
  // clang-format off
  static const std::vector<KeyGroup> table{
    {boolean, false, {"autoUpdate", "beep", "beepOnSchedule", "compactPaste", "continueOnAutoMode", "copyOnSelect",
                      "includeCoAuthoredBy", "mouse", "pinnedPrompts", "renderHexColors", "renderMarkdown", "respectGitignore",
                      "screenReader", "scrollbar", "showTimestamps", "showTipsOnStartup", "stream", "streamerMode",
                      "taskbarPresence", "terminalProgress", "updateTerminalTitle"}},
    {string,  false, {"autoUpdatesChannel", "banner", "colorMode", "contextTier", "editorMode", "effortLevel", "keepAlive",
                      "logLevel", "mergeStrategy", "model", "theme", "transcriptView", "worktreeBaseRef"}},
    {number,  false, {"commandHistoryMaxSize"}},
    {array,   false, {"companyAnnouncements"}},
    {object,  false, {"footer", "tabs"}},
    {boolean, true,  {"askUser", "bashEnv", "disableAllHooks", "experimental", "remoteExport", "shellShortcut", "stayInAutopilot",
                      "storeTokenPlaintext", "toolSearch"}},
    {string,  true,  {"proxyUrl"}},
    {array,   true,  {"allowedUrls", "deniedUrls", "disabledMcpServers", "disabledSkills", "enabledMcpServers", "powershellFlags",
                      "skillDirectories"}},
    {object,  true,  {"customAgents", "enabledPlugins", "extraKnownMarketplaces", "hooks", "ide", "permissions", "statusLine",
                      "subagents"}}};
  // clang-format on
  const auto found = std::ranges::find_if(
      table, [&](const KeyGroup& group) { return std::ranges::count(group.keys, key) > 0; });
  return found == table.end() ? nullptr : &*found;
}

}  // namespace

std::optional<JsonType> documented_type(std::string_view key) {
  const KeyGroup* group = group_of(key);
  return group == nullptr ? std::nullopt : std::optional(group->type);
}

bool may_bear_on_agent(std::string_view key) {
  // Remarks, and the looks of an editor that shares the file.
  constexpr auto harmless =
      word_list("$", "//", "_", "comment", "description", "editor.", "workbench.", "window.", "files.");
  if (const KeyGroup* group = group_of(key)) return group->bears_on_agent;
  return std::ranges::none_of(harmless, [&](std::string_view start) { return key.starts_with(start); });
}

bool is_managed_key(const JsonNode& member) {
  constexpr auto managed = word_list("allowedMcpServers", "deniedMcpServers", "forceLoginOrgs",
                                     "forceRemoteSettingsRefresh", "policyHelper", "strictKnownMarketplaces");
  const auto is_rule_list = [](const JsonNode& one) {
    return std::ranges::count(word_list("deny", "ask", "allow", "limitTo"), one.key) > 0;
  };
  return std::ranges::count(managed, member.key) > 0 ||
         (member.key == "permissions" && std::ranges::any_of(member.children, is_rule_list));
}

}  // namespace sandcheck
