#include "scenarios/settings/rejections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/stream_parser.hpp>

#include "model/vocabulary/address.hpp"
#include "scenarios/settings/keys.hpp"
#include "scenarios/text/text_file.hpp"

namespace sandcheck {
namespace {

constexpr std::string_view whole_file_ignored = "so it ignores the whole file, `sandbox.enabled` included";

/// A CIDR block, an IPv6 zone, or a name that ends in a number.
bool is_rejected_host(const std::string& entry) {
  const std::string host = plain_host(entry);
  const bool ends_in_number = host.find_first_not_of("0123456789", host.rfind('.') + 1) == std::string::npos;
  return host.find_first_of("/%") != std::string::npos || (ends_in_number && !address_block(host));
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
      .stopped_host = host_matching(allows ? "*" : first, stranger),
      .voids_file = side == Side::project};
}

std::optional<Rejection> rejected_value(std::string_view key, const JsonNode& value, Side side) {
  if (side == Side::managed || value.type == JsonType::object || !needs_object(key)) {
    return std::nullopt;
  }
  return Rejection{.cause = fmt::format("Copilot CLI needs an object for `{}`, {}", key, whole_file_ignored),
                   .fix = "write it as `copilot help sandbox` shows, or remove it"};
}

Settings as_copilot_reads(const SettingsFile& file) {
  Settings left;
  if (std::ranges::none_of(file.rejections, &Rejection::voids_file)) {
    left = file.settings;
    for (const List list : host_lists) {
      for (const std::string& entry : file.settings.entries(list)) {
        if (is_rejected_host(entry)) left.remove(list, entry);
      }
    }
  } else if (file.side == Side::managed) {  // undetermined
    left.set(Switch::sandbox, true);
    left.set(Switch::bypass, false);
  }
  return left;
}

}  // namespace sandcheck
