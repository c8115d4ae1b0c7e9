#include "real-backend/backends/adapter/adapter.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>
#include <boost/json.hpp>

#include "real-backend/backends/adapter/adapter_process.hpp"
#include "real-backend/backends/adapter/protocol.hpp"
#include "real-backend/lab/real_entries.hpp"

namespace sandcheck::real {
namespace {

/// The new value of each switch and list that an edit sets; null for one that it unsets.
boost::json::object changes_by(const Step& edit, const Settings& after) {
  const bool all = edit.verb == Verb::load;
  const bool on_switch = facts_of(edit.verb).part == Part::one_switch;
  boost::json::object changes;
  for (const Switch key : every<Switch>) {
    if (!all && (!on_switch || key != edit.key)) continue;
    boost::json::value& value = changes[word(key)];
    if (edit.side == Side::project || after.get(key).has_value()) value = after.is_on(key);
  }
  for (const List list : every<List>) {
    if (!all && (on_switch || list != edit.list)) continue;
    boost::json::value& value = changes[word(list)];
    const auto entries = after.entries(list);
    if (edit.side == Side::project || after.is_set(list))
      value = boost::json::array(entries.begin(), entries.end());
  }
  return changes;
}

class AdaptedAgent final : public SystemUnderTest {
 public:
  AdaptedAgent(Stage& stage, std::string command) : stage_(&stage), command_(std::move(command)) {}

  /// Starts the adapter, unless it is running.
  const AdapterGreeting& greet() {
    if (process_) return greeting_;
    Environment environment = stage_->ambient_environment();
    environment["PATH"] = search_path();
    environment["TMPDIR"] = environment["HOME"];
    process_.emplace(
        Invocation{.arguments = {"/bin/sh", "-c", command_}, .environment = std::move(environment)});
    greeting_ = {};
    requests_ = 0;
    return greeting_ = ask({{"step", "hello"}, {"protocol", adapter_protocol}}, parse_greeting);
  }

  void begin(const Header& header, const Preload& preload) override {
    if (!greet().profiles.contains(profile_of(header).name))
      cannot_stage("the profile", profile_of(header).name);
    settings_ = {};
    const Places& places = stage_->places();
    require_ok(exchange({{"step", "begin"},
                         {"profile", profile_of(header).name},
                         {"root", stage_->real_path("/")},
                         {"home", stage_->real_path(places.home())},
                         {"workspace", stage_->real_path(places.workspace())},
                         {"cwd", stage_->real_path(places.cwd())},
                         {"kit", stage_->lab().kit()},
                         {"private", stage_->private_folder()},
                         {"environment", boost::json::value_from(stage_->ambient_environment())}}));
    for (const Step& step : preload.loads()) require_ok(perform(step));
  }

  Reply perform(const Step& step) override {
    // The lab has seen to these already.
    if (facts_of(step.verb).part == Part::fixtures) return {.answer = Answer{Outcome::ok}};
    boost::json::object request = request_for(step);
    if (edits_settings(step.verb)) {
      Settings& settings = settings_[index_of(step.side)];
      apply_edit(settings, with_real_entries(step, *stage_));
      request["side"] = word(step.side);
      if (request["step"] == "settings") request["changes"] = changes_by(step, settings);
    }
    if (step.verb == Verb::add_dir)
      request["value"] = stage_->real_path(stage_->places().full_path(step.text));
    if (step.verb == Verb::set_source) request["value"] = word(step.source);
    if (step.verb == Verb::set_host) request["value"] = word(step.host);
    if (step.launch != Launch::plain) request["value"] = word(step.launch);
    return exchange(std::move(request));
  }

  Reply operate(const Step& step, const ProbeCommand& command) override {
    const Caller caller = step.operation.caller;
    if (!greeting_.callers.contains(caller)) cannot_stage("the caller", word(caller));
    boost::json::object request = request_for(step);
    request["caller"] = word(caller);
    request["target"] = command.target;
    request["command"] = boost::json::value_from(stage_->command_line(command));
    return exchange(std::move(request));
  }

 private:
  [[noreturn]] static void cannot_stage(std::string_view kind, std::string_view name) {
    throw CannotStage(fmt::format("the adapter does not declare {} `{}`", kind, name));
  }

  static void require_ok(const Reply& reply) {
    if (reply.answer != Answer{Outcome::ok}) throw Trouble("the adapter did not answer `ok` to the set-up");
  }

  [[nodiscard]] boost::json::object request_for(const Step& step) const {
    const std::string name(adapter_step_name(step));
    if (!greeting_.steps.contains(name)) cannot_stage("the step", name);
    boost::json::object request{{"step", name}};
    if (names_session(step.verb)) request["session"] = step.session;
    return request;
  }

  Reply exchange(boost::json::object request) {
    AdapterReply reply = ask(std::move(request), parse_reply);
    if (reply.unsupported) throw CannotStage("the adapter cannot stage this: " + *reply.unsupported);
    return {.answer = reply.answer,
            .command = {.status = reply.status, .output = std::move(reply.output).value_or("")},
            .enforced_by = std::move(reply.enforced_by)};
  }

  /// An adapter that misbehaves is ended, so that the next scenario has a new one.
  template <class Parsed>
  Parsed ask(boost::json::object request, Parsed (*parse)(std::string_view, std::uint64_t)) {
    request["id"] = ++requests_;
    try {
      return parse(process_->ask(boost::json::serialize(request), greeting_.patience), requests_);
    } catch (const Trouble& trouble) {
      const std::string log = process_->complaints();
      // Of a reply the start tells most, and of a log the end.
      const std::string output =
          fmt::format("{}\n{}", trouble.output().substr(0, 1000),
                      log.substr(log.size() - std::min<std::size_t>(log.size(), 2500)));
      process_.reset();
      throw Trouble(trouble.what(), boost::trim_copy(output));
    }
  }

  Stage* stage_;
  std::string command_;
  std::optional<AdapterProcess> process_;
  AdapterGreeting greeting_;
  std::uint64_t requests_ = 0;
  std::array<Settings, count_of<Side>> settings_;
};

}  // namespace

Backend adapter_backend(const std::string& command) {
  return {.subject = {.backend = "adapter", .description = fmt::format("the agent behind `{}`", command)},
          .examine =
              [command](Stage& stage, Subject& subject) {
                AdaptedAgent agent(stage, command);
                const AdapterGreeting& greeting = agent.greet();
                subject.version = greeting.version;
                subject.description = fmt::format("{}, through its adapter",
                                                  boost::trim_copy(greeting.name + ' ' + greeting.version));
              },
          .make_system = [command](Stage& stage) { return std::make_unique<AdaptedAgent>(stage, command); },
          .writes_working_directory = true};
}

}  // namespace sandcheck::real
