#include "scenarios/settings/settings_file.hpp"

#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <map>

#include "scenarios/settings/keys.hpp"
#include "scenarios/settings/other_keys.hpp"
#include "scenarios/settings/rejections.hpp"
#include "scenarios/text/entries.hpp"
#include "scenarios/text/text_file.hpp"

namespace sandcheck {
namespace {

class SettingsReader {
 public:
  SettingsReader(std::string_view text, Side side, const std::string& path)
      : text_(text), file_{path, side} {}

  SettingsFile read() && {
    const JsonNode root = parse_json_tree(text_, file_.path);
    require_type(root, JsonType::object, "the whole file");
    read_group(root, {});
    return std::move(file_);
  }

 private:
  [[nodiscard]] Location place_of(const JsonNode& node) const {
    return locate(text_, node.offset, file_.path);
  }

  void require_type(const JsonNode& node, JsonType type, std::string_view what) const {
    if (node.type == type) return;
    std::string fix;
    if (node.type == JsonType::string && type == JsonType::array) fix = "put it between [ and ]";
    if (node.type == JsonType::string && type == JsonType::boolean) fix = "write it without quotes";
    const std::string_view found = node.type == JsonType::boolean ? "a boolean" : word(node.type);
    throw BadInput(place_of(node), fmt::format("{} should be {}, but is {}", what, word(type), found), fix);
  }

  void read_group(const JsonNode& object, const std::string& group) {
    for (const JsonNode& member : object.children) {
      const std::string key = group.empty() ? member.key : group + '.' + member.key;
      const bool has_dots = member.key.find('.') != std::string::npos;
      if (!has_dots && read_known(member, key)) continue;
      std::optional<UnusedKey> unused = unused_key(group, member.key, file_.side);
      if (!unused) read_other(member);
      note(std::move(unused), member);
    }
  }

  /// A top-level key that is not meant for the sandbox.
  void read_other(const JsonNode& member) {
    if (may_bear_on_agent(member.key)) file_.unmodelled[on_one_line(member.key)] += canonical_text(member);
    if (is_managed_key(member)) file_.managed_key = member.key;
    note(rejected_type(member, file_.side), member);
  }

  bool read_known(const JsonNode& member, const std::string& key) {
    const auto switch_key = switch_with_key(key);
    const auto list = list_with_key(key);
    if (!switch_key && !list && !is_key_group(key)) return false;
    if (switch_key && !exists_on(file_.side, *switch_key)) {
      file_.managed_key = key;
      note(UnusedKey{UnusedKey::Why::managed_only, key}, member);
      return true;
    }
    if (const auto [first, is_new] = seen_.emplace(key, &member); !is_new) {
      throw BadInput(place_of(member),
                     fmt::format("`{}` comes twice, first on line {}", key, place_of(*first->second).line),
                     "one would hide the other: merge them");
    }
    const std::string what = fmt::format("`{}`", key);
    if (switch_key) {
      require_type(member, JsonType::boolean, what);
      file_.settings.set(*switch_key, member.is_true);
    } else if (list) {
      require_type(member, JsonType::array, what);
      read_list(member, *list);
    } else {
      require_type(member, JsonType::object, what);
      read_group(member, key);
    }
    return true;
  }

  void read_list(const JsonNode& array, List list) {
    if (array.children.size() > limits::list_entries.most)
      throw past_limit(limits::list_entries, place_of(array));
    const std::string what = fmt::format("each entry of `{}`", key_of(list));
    std::vector<std::string> entries;
    for (const JsonNode& entry : array.children) {
      require_type(entry, JsonType::string, what);
      try {
        require_entry(list, entry.text);
      } catch (const BadInput& error) {
        throw BadInput(place_of(entry), fmt::format("in `{}`, {}", key_of(list), error.cause()), error.fix());
      }
      entries.push_back(entry.text);
    }
    file_.settings.assign(list, std::move(entries));
    note(rejected_hosts(file_.settings.entries(list), list, file_.side), array);
  }

  void note(std::optional<UnusedKey> unused, const JsonNode& member) {
    if (!unused) return;
    unused->location = place_of(member);

    if (file_.unused.size() == limits::unused_keys.most)
      throw past_limit(limits::unused_keys, unused->location);
    if (unused->why == UnusedKey::Why::not_modelled)
      note(rejected_value(unused->key, member, file_.side), member);
    if (unused->why == UnusedKey::Why::not_modelled || unused->why == UnusedKey::Why::team_wrapper)
      file_.unmodelled[unused->key] += canonical_text(member);
    file_.unused.push_back(std::move(*unused));
  }

  void note(std::optional<Rejection> rejection, const JsonNode& member) {
    if (rejection) file_.rejections.emplace_back(std::move(*rejection)).location = place_of(member);
  }

  std::string_view text_;
  SettingsFile file_;
  std::map<std::string, const JsonNode*> seen_;
};

boost::json::value& slot_for_key(boost::json::value& root, std::string_view key) {
  if (!root.is_object()) root.emplace_object();
  const std::size_t dot = key.find('.');
  boost::json::value& member = root.as_object()[key.substr(0, dot)];
  return dot == std::string_view::npos ? member : slot_for_key(member, key.substr(dot + 1));
}

}  // namespace

SettingsFile parse_settings(std::string_view text, Side side, const std::string& path) {
  if (text.size() > limits::settings_bytes.most) throw past_limit(limits::settings_bytes, {path});
  SettingsFile file = SettingsReader(require_utf8(text, path), side, path).read();
  if (auto rejection = rejected_syntax(text, side, path)) file.rejections.push_back(std::move(*rejection));
  file.settings.set_malformed(std::ranges::count(file.rejections, "", &Rejection::stopped_host) > 0);
  return file;
}

SettingsFile read_settings(const std::string& path, Side side) {
  return parse_settings(read_text(path, limits::settings_bytes), side, path);
}

std::string to_text(const Rejection& rejection) {
  return fmt::format("{}: {}; {}", to_text(rejection.location), rejection.cause, rejection.fix);
}

std::vector<std::string> notes_on(const SettingsFile& file) {
  std::vector<std::string> notes;
  for (const Rejection& one : file.rejections) notes.push_back(to_text(one));
  for (const UnusedKey& unused : file.unused) notes.push_back(to_text(unused));
  return notes;
}

std::string settings_json(const Settings& settings, Side side) {
  boost::json::value root = boost::json::object();
  for (const Switch key : every<Switch>) {
    if (const auto value = settings.get(key)) slot_for_key(root, key_of(key)) = *value;
  }
  for (const List list : every<List>) {
    if (!settings.is_set(list)) continue;
    boost::json::array& array = slot_for_key(root, key_of(list)).emplace_array();
    for (const std::string& entry : settings.entries(list)) array.emplace_back(entry);
  }
  if (settings.is_malformed() && side == Side::project)
    slot_for_key(root, "sandbox.credentials.envVars").emplace_array();
  return (settings.is_malformed() && side == Side::managed ? "// a comment\n" : "") +
         boost::json::serialize(root) + '\n';
}

}  // namespace sandcheck
