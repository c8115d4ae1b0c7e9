#include "model/profiles/automatic_grants.hpp"

namespace sandcheck {

std::vector<AutomaticGrant> automatic_grants(Platform platform) {
  using enum GrantKind;
  using enum Platform;
  constexpr std::nullopt_t anywhere = std::nullopt;
  // clang-format off
  std::vector<AutomaticGrant> table{
    {linux_os, "", temporary, {"/tmp"}},
    {linux_os, "", system,    {"/etc", "/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec", "/usr/share"}},
    {macos,    "", temporary, {"/tmp", "/var/folders"}},
    {macos,    "", system,    {"/etc", "/System", "/Library", "/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/lib", "/usr/libexec",
                               "/usr/share", "/usr/local", "/opt/homebrew"}},
    {windows,  "", temporary, {"~/AppData/Local/Temp"}},
    {windows,  "", system,    {"C:/Windows", "C:/Program Files", "C:/Program Files (x86)"}},
    {anywhere, "", system,    {"~/.copilot/logs", "~/.copilot/skills"}},

    {anywhere, "npm, pnpm, yarn, bun, deno", tool_config,  {"~/.npmrc", "~/.yarnrc", "~/.yarnrc.yml"}},
    {anywhere, "npm, pnpm, yarn, bun, deno", tool_program, {"~/.bun/bin", "~/.deno", "~/.local/share/pnpm"}},
    {anywhere, "npm, pnpm, yarn, bun, deno", tool_cache,   {"~/.npm", "~/.yarn/berry", "~/.bun/install/cache", "~/.local/share/pnpm/store",
        "~/.pnpm-store", "~/.node-gyp", "~/.electron-gyp", "~/.cache/yarn", "~/.cache/deno", "~/.cache/node", "~/.cache/node-gyp",
        "~/.cache/electron", "~/.cache/ms-playwright"}},
    {anywhere, "pip, uv, poetry", tool_config,  {"~/.config/pip/pip.conf", "~/.pip/pip.conf"}},
    {anywhere, "pip, uv, poetry", tool_cache,   {"~/.cache/pip", "~/.cache/uv", "~/.cache/pypoetry", "~/.local/share/virtualenv"}},
    {anywhere, "cargo",           tool_program, {"~/.cargo/bin"}},
    {anywhere, "cargo",           tool_cache,   {"~/.cargo/registry", "~/.cargo/git", "~/.cargo/.package-cache", "~/.cargo/.global-cache"}},
    {anywhere, "go",              tool_config,  {"~/.config/go/env"}},
    {anywhere, "go",              tool_program, {"~/go/bin"}},
    {anywhere, "go",              tool_cache,   {"~/go/pkg/mod", "~/.cache/go-build"}},
    {anywhere, "mvn, gradle",     tool_config,  {"~/.m2/settings.xml", "~/.gradle/gradle.properties"}},
    {anywhere, "mvn, gradle",     tool_cache,   {"~/.m2/repository", "~/.gradle/caches", "~/.gradle/wrapper/dists"}},
    {anywhere, "dotnet",          tool_config,  {"~/.nuget/NuGet/NuGet.Config"}},
    {anywhere, "dotnet",          tool_cache,   {"~/.nuget/packages", "~/.local/share/NuGet/v3-cache"}},
    {anywhere, "bundle, gem",     tool_config,  {"~/.bundle/config", "~/.gemrc"}},
    {anywhere, "bundle, gem",     tool_cache,   {"~/.bundle/cache"}},
    {anywhere, "ccache, bazel",   tool_cache,   {"~/.cache/ccache", "~/.cache/sccache", "~/.cache/bazelisk"}},
    {anywhere, "gh",              gh_cache,     {"~/.cache/gh"}},
    {anywhere, "any tool",        tool_program, {"~/.local/bin", "~/.local/lib"}},
    {linux_os, "any tool",        tool_program, {"/usr/local/bin", "/usr/local/sbin"}}};
  // clang-format on
  std::erase_if(table, [&](const AutomaticGrant& row) { return row.only_on.value_or(platform) != platform; });
  return table;
}

}  // namespace sandcheck
