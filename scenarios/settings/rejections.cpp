#include "scenarios/settings/rejections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/stream_parser.hpp>

#include "model/vocabulary/address.hpp"
#include "scenarios/settings/keys.hpp"
#include "scenarios/settings/other_keys.hpp"
#include "scenarios/text/text_file.hpp"

namespace sandcheck {
namespace {

constexpr std::string_view whole_file_ignored = "so it ignores the whole file, `sandbox.enabled` included";

const JsonNode* member_of(const JsonNode& object, std::string_view key) {
  const auto found = std::ranges::find(object.children, key, &JsonNode::key);
  return found == object.children.end() ? nullptr : &*found;
}

bool names_its_hosts(const JsonNode& variable) {
  const JsonNode* hosts = member_of(variable, "injectHosts");
  const auto is_host = [](const JsonNode& host) {
    return host.type == JsonType::string && host.text != "*" && !is_rejected_host(host.text);
  };
  return hosts != nullptr && hosts->type == JsonType::array && !hosts->children.empty() &&
         std::ranges::all_of(hosts->children, is_host);
}

/// Empty if nothing is known to be wrong.
std::string_view what_members_lack(std::string_view key, const JsonNode& object) {
  if (key.ends_with(".envVars") && !std::ranges::all_of(object.children, names_its_hosts))
    return "each variable's `injectHosts` to list plain host names";
  if (const JsonNode* url = member_of(object, "url"); key.ends_with(".proxy") && url != nullptr) {
    const std::string_view authority = std::string_view(url->text).substr(url->text.find('/') + 1);
    if (authority.find(':') < authority.find('@') && authority.find('@') != std::string::npos)
      return "a `url` with no password";
  }
  const JsonNode* keychain = member_of(object, "keychainAccess");
  return key.ends_with(".seatbelt") && keychain != nullptr && keychain->type != JsonType::boolean
             ? "`keychainAccess` to be true or false"
             : "";
}

}  // namespace

std::optional<Rejection> rejected_syntax(std::string_view text, Side side, const std::string& path) {
  if (side != Side::managed) return std::nullopt;
  boost::json::parse_options strict;
  strict.max_depth = limits::nesting.most;
  boost::json::stream_parser parser({}, strict);
  boost::system::error_code error;
  const std::size_t read = parser.write(text, error);
  if (!error) return std::nullopt;
  return Rejection{
      locate(text, read, path),
      "Copilot CLI cannot read a managed file with a comment, a trailing comma or a byte-order mark, "
      "and then applies none of its paths and hosts",
      text.starts_with("\ufeff") ? "save it as UTF-8 without a byte-order mark" : "make it plain JSON"};
}

std::optional<Rejection> rejected_hosts(std::span<const std::string> entries, List list, Side side) {
  if (holds_paths(list)) return std::nullopt;
  const auto rejected = static_cast<std::size_t>(std::ranges::count_if(entries, is_rejected_host));
  const bool allows = list == List::allowed_hosts;
  // A managed list only loses the entry, which makes an allow list stricter unless none is left.
  if (rejected == 0 || (side == Side::managed && allows && rejected < entries.size())) return std::nullopt;
  const std::string& first = *std::ranges::find_if(entries, is_rejected_host);
  const std::string_view in_managed = allows ? "which leaves no allow list" : "so that blocks nothing";
  constexpr std::string_view stranger = "paste.example";
  return Rejection{
      .cause = fmt::format("Copilot CLI rejects `{}`{} in `{}`, {}", first,
                           rejected == 1 ? "" : fmt::format(" and {} more", rejected - 1), key_of(list),
                           side == Side::managed ? in_managed : whole_file_ignored),
      .fix = "list names and single addresses, with no CIDR block",
      .stopped_host = host_matching(allows ? "*" : first, stranger)};
}

std::optional<Rejection> rejected_type(const JsonNode& member, Side side) {
  const JsonType needed = documented_type(member.key).value_or(member.type);
  if (side == Side::managed || needed == member.type) return std::nullopt;
  return Rejection{
      .cause = fmt::format("Copilot CLI needs {} for `{}`, {}", word(needed), member.key, whole_file_ignored),
      .fix = "give it a value of that type, or remove it"};
}

std::optional<Rejection> rejected_value(std::string_view key, const JsonNode& value, Side side) {
  if (side == Side::managed || !needs_object(key)) return std::nullopt;
  const std::string_view needed =
      value.type == JsonType::object ? what_members_lack(key, value) : "an object";
  if (needed.empty()) return std::nullopt;
  return Rejection{.cause = fmt::format("Copilot CLI needs {} for `{}`, {}", needed, key, whole_file_ignored),
                   .fix = "write it as `copilot help sandbox` shows, or remove it"};
}

}  // namespace sandcheck
