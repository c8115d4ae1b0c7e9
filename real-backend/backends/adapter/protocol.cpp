#include "real-backend/backends/adapter/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json.hpp>

#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {
namespace {

/// The fields of one line. Each is taken once, so that what is left over is known to be a slip.
class ReplyFields {
 public:
  ReplyFields(std::string_view line, std::uint64_t id) : line_(line) {
    boost::system::error_code error;
    const boost::json::value value = boost::json::parse(line, error);
    if (error || !value.is_object()) reject("is not a JSON object on one line");
    fields_ = value.get_object();
    if (const auto message = text("error")) throw Trouble("the adapter reports: " + *message);
    if (take("id") != boost::json::value(id)) reject(fmt::format("lacks the request's `id`, {}", id));
  }

  [[noreturn]] void reject(std::string_view fault) const {
    throw Trouble(fmt::format("the adapter's reply {}", fault), std::string(line_));
  }

  /// Null if there is none.
  boost::json::value take(std::string_view key) {
    keys_.push_back(key);
    const boost::json::value* value = fields_.if_contains(key);
    return value == nullptr ? nullptr : *value;
  }

  std::optional<std::string> text(std::string_view key) {
    const boost::json::value value = take(key);
    if (value.is_null()) return std::nullopt;
    if (!value.is_string()) reject(fmt::format("needs a string for `{}`", key));
    return std::string(value.get_string());
  }

  std::optional<int> number(std::string_view key, int least, int most) {
    const boost::json::value value = take(key);
    if (value.is_null()) return std::nullopt;
    if (!value.is_int64() || value.get_int64() < least || value.get_int64() > most) {
      reject(fmt::format("needs a whole number from {} to {} for `{}`", least, most, key));
    }
    return static_cast<int>(value.get_int64());
  }

  /// The positions in `choices` of the words in a list.
  std::vector<std::size_t> choice_of(std::string_view key, std::span<const std::string_view> choices) {
    const boost::json::value list = take(key);
    if (!list.is_array() || !std::ranges::all_of(list.get_array(), &boost::json::value::is_string)) {
      reject(fmt::format("needs a list of strings for `{}`", key));
    }
    std::vector<std::size_t> chosen;
    for (const boost::json::value& item : list.get_array())
      chosen.push_back(position(item.get_string(), key, choices));
    return chosen;
  }

  [[nodiscard]] std::size_t position(std::string_view item, std::string_view key,
                                     std::span<const std::string_view> choices) const {
    const auto found = std::ranges::find(choices, item);
    if (found == choices.end()) {
      reject(fmt::format("has an unknown word `{}` in `{}`: {}", item.substr(0, 40), key,
                         suggestion(item.substr(0, 40), choices)));
    }
    return found - choices.begin();
  }

  void reject_the_rest() const {
    for (const auto& field : fields_) std::ignore = position(field.key(), "its keys", keys_);
  }

 private:
  std::string_view line_;
  boost::json::object fields_;
  std::vector<std::string_view> keys_;
};

std::vector<std::string_view> adapter_step_names() {
  std::vector<std::string_view> names(words<Action>.begin(), words<Action>.end());
  for (const Verb verb : every<Verb>) {
    const std::string_view name = adapter_step_name({.verb = verb});
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

}  // namespace

std::string_view adapter_step_name(const Step& step) {
  if (edits_switch_or_list(step.verb)) return "settings";
  return step.verb == Verb::operate ? word(step.operation.action) : word(step.verb);
}

AdapterGreeting parse_greeting(std::string_view line, std::uint64_t id) {
  ReplyFields fields(line, id);
  if (fields.take("protocol") != adapter_protocol) {
    fields.reject(
        fmt::format("needs `protocol` to be {}, the version that sandcheck speaks", adapter_protocol));
  }
  AdapterGreeting greeting{.name = fields.text("name").value_or(""),
                           .version = fields.text("version").value_or("")};
  if (greeting.name.empty()) fields.reject("needs the agent's `name`");
  for (const std::size_t i : fields.choice_of("profiles", profile_names()))
    greeting.profiles.insert(profile_names()[i]);
  for (const std::size_t i : fields.choice_of("callers", words<Caller>))
    greeting.callers.insert(every<Caller>[i]);
  const std::vector<std::string_view> names = adapter_step_names();
  for (const std::size_t i : fields.choice_of("steps", names)) greeting.steps.emplace(names[i]);
  if (const auto seconds = fields.number("patience", 1, 600))
    greeting.patience = std::chrono::seconds(*seconds);
  fields.reject_the_rest();
  return greeting;
}

AdapterReply parse_reply(std::string_view line, std::uint64_t id) {
  ReplyFields fields(line, id);
  AdapterReply reply{.output = fields.text("output"),
                     .unsupported = fields.text("unsupported"),
                     .status = fields.number("status", -255, 255)};
  if (const auto outcome = fields.text("outcome")) {
    reply.answer = answer_from(*outcome);
    if (!reply.answer) fields.reject(fmt::format("has an unknown `outcome`, `{}`", outcome->substr(0, 40)));
  }
  if (const auto enforcer = fields.text("enforced_by")) {
    static constexpr auto enforcers = word_list("kernel", "proxy", "code");
    reply.enforced_by = enforcers[fields.position(*enforcer, "enforced_by", enforcers)];
  }
  fields.reject_the_rest();
  if (std::ranges::count(
          std::array{reply.answer.has_value(), reply.output.has_value(), reply.unsupported.has_value()},
          true) != 1) {
    fields.reject("needs exactly one of `outcome`, `output` and `unsupported`");
  }
  return reply;
}

}  // namespace sandcheck::real
