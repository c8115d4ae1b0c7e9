#include "model/vocabulary/places.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>

namespace sandcheck {
namespace {

/// macOS also takes the composed and decomposed spellings of a letter for the same name.
std::string without_case(std::string_view text, Platform platform) {
  // Most paths are ASCII, and Unicode's tables are slow.
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return in_lower_case(text);
  const int options = UTF8PROC_CASEFOLD | (platform == Platform::macos ? UTF8PROC_COMPOSE : 0);
  utf8proc_uint8_t* folded = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                 static_cast<utf8proc_ssize_t>(text.size()), &folded,
                                 static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(folded, &std::free);
  if (size < 0) throw BadInput({}, "a path is not UTF-8 text");
  return {reinterpret_cast<const char*>(folded), static_cast<std::size_t>(size)};
}

std::string followed(std::string_view start, std::string_view relative) {
  std::string path;
  path.reserve(start.size() + relative.size() + 1);
  path = start;
  while (!relative.empty()) {
    const std::string_view name = take_name(relative);
    if (name == "..") {
      path.resize(parent_of(path).size());
    } else if (!name.empty() && name != ".") {
      if (!path.ends_with('/')) path += '/';
      path += name;
    }
  }
  return path;
}

std::string respelt(std::string_view text, Platform platform) {
  std::string path = platform == Platform::linux_os ? std::string(text) : without_case(text, platform);
  if (platform == Platform::windows) std::ranges::replace(path, '\\', '/');
  return path;
}

bool starts_at_home(std::string_view text) { return text == "~" || text.starts_with("~/"); }

}  // namespace

bool begins_with_drive(std::string_view text) {
  return text.size() >= 2 && std::isalpha(static_cast<unsigned char>(text[0])) != 0 && text[1] == ':';
}

Places::Places(const Header& header) : platform_(platform_of(header)) {
  // Each place starts where the one before it ends, so `workspace app` and `cwd src` read naturally.
  if (header.home) home_ = full_path(*header.home);
  cwd_ = home_;
  workspace_ = full_path(header.workspace.value_or("~/app"));
  cwd_ = workspace_;
  if (header.cwd) cwd_ = full_path(*header.cwd);
}

std::string Places::full_path(std::string_view text) const {
  std::string plain;
  if (platform_ != Platform::linux_os) text = plain = respelt(text, platform_);
  if (platform_ == Platform::windows && begins_with_drive(text)) {
    return followed(std::string(text.substr(0, 2)) + '/', text.substr(2));
  }
  if (starts_at_home(text)) return followed(home_, text.substr(1));
  std::string path = followed(text.starts_with('/') ? "/" : std::string_view(cwd_), text);
  const bool is_in_private =
      platform_ == Platform::macos && (covers("/tmp", path) || covers("/etc", path) || covers("/var", path));
  if (is_in_private) path.insert(0, "/private");
  return path;
}

Places::Anchored Places::anchored(std::string_view text) const {
  const std::string plain = respelt(text, platform_);
  if (plain.starts_with('/') || (platform_ == Platform::windows && begins_with_drive(plain)))
    return {"", full_path(text)};
  Anchored path{starts_at_home(plain) ? "~" : ".", "/"};
  for (auto left = std::string_view(plain).substr(path.start == "~" ? 1 : 0); !left.empty();) {
    const std::string_view name = take_name(left);
    if (name == ".." && path.rest == "/") path.start += "/..";
    path.rest = followed(path.rest, name);
  }
  path.rest.erase(0, 1);
  return path;
}

std::string Places::spelling(const std::string& path) const {
  return covers(home_, path) && !home_.ends_with('/') ? '~' + path.substr(home_.size()) : path;
}

std::string_view take_name(std::string_view& path) {
  const std::string_view name = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(path.size(), name.size() + 1));
  return name;
}

std::string_view parent_of(std::string_view path) {
  return path.substr(0, std::max(path.rfind('/'), path.find('/') + 1));
}

std::string child_of(std::string_view folder, std::string_view name) { return followed(folder, name); }

bool is_named_like_a_file(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name.find('.', 1) != std::string_view::npos || name == ".env" ||
         (name.starts_with('.') && name.ends_with("rc"));
}

}  // namespace sandcheck
