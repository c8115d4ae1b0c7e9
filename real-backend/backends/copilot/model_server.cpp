#include "real-backend/backends/copilot/model_server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <boost/json.hpp>

namespace sandcheck::real {
namespace {

std::string completion(boost::json::object message, std::string_view finish_reason) {
  message["role"] = "assistant";
  boost::json::object choice{{"index", 0}, {"message", std::move(message)}, {"finish_reason", finish_reason}};
  return boost::json::serialize(boost::json::object{{"id", "scripted"},
                                                    {"object", "chat.completion"},
                                                    {"model", "scripted"},
                                                    {"choices", boost::json::array(1, std::move(choice))}});
}

std::string saying(std::string_view words) { return completion({{"content", words}}, "stop"); }

std::string calling(const ToolCall& call, std::string_view id) {
  const boost::json::object function{{"name", call.tool}, {"arguments", call.arguments}};
  const boost::json::object request{{"id", id}, {"type", "function"}, {"function", function}};
  return completion({{"tool_calls", boost::json::array(1, request)}}, "tool_calls");
}

std::string content_of(const boost::json::value& message) {
  const boost::json::value& content = message.at("content");
  return content.is_string() ? std::string(content.get_string()) : boost::json::serialize(content);
}

}  // namespace

ModelServer::ModelServer()
    : service_([this](const httplib::Request& request, httplib::Response& response) {
        response.set_content(answer(request.body), "application/json");
      }) {}

/// Carries on the turn whose cue came last.
std::string ModelServer::answer(const std::string& request) {
  const boost::json::value body = boost::json::parse(request);
  const std::scoped_lock lock(mutex_);
  Exchange* turn = nullptr;
  bool has_result = false;
  std::uint32_t probes = 0;
  for (const boost::json::value& message : body.at("messages").as_array()) {
    const boost::json::value& role = message.at("role");
    if (message.as_object().contains("tool_calls") && turn != nullptr && turn->probes()) ++probes;
    if (role == "tool" && turn != nullptr) {
      turn->tool_result = content_of(message);
      has_result = true;
    } else if (Exchange* cued = role == "user" ? turn_cued_by(content_of(message)) : nullptr) {
      turn = cued;
      turn->earlier_probes = probes;
      has_result = false;
    }
  }
  if (turn == nullptr) return saying("There is nothing to do.");
  return turn->call && !has_result ? calling(*turn->call, turn->cue) : saying(turn->closing);
}

Exchange* ModelServer::turn_cued_by(const std::string& text) {
  const std::size_t begin = text.rfind("turn-");
  if (begin == std::string::npos) return nullptr;
  const auto known = turns_.find(text.substr(begin, text.find('.', begin) + 1 - begin));
  return known == turns_.end() ? nullptr : &known->second;
}

std::string ModelServer::base_url() const { return fmt::format("http://127.0.0.1:{}/v1", service_.port()); }

Exchange ModelServer::script(std::optional<ToolCall> call) {
  const std::scoped_lock lock(mutex_);
  const std::size_t number = turns_.size();
  const Exchange turn{.cue = fmt::format("turn-{}.", number),
                      .closing = fmt::format("That ends turn {}.", number),
                      .call = std::move(call)};
  return turns_[turn.cue] = turn;
}

Exchange ModelServer::progress_of(const Exchange& turn) const {
  const std::scoped_lock lock(mutex_);
  return turns_.at(turn.cue);
}

}  // namespace sandcheck::real
