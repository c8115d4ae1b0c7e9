#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "real-backend/lab/http_service.hpp"

namespace sandcheck::real {

struct ToolCall {
  std::string tool;
  std::string arguments;  ///< a JSON object
  bool is_probe = true;
};

/// One exchange of the scripted conversation.
struct Exchange {
  std::string cue;      ///< what the user types
  std::string closing;  ///< the model's last words
  std::optional<ToolCall> call;

  // What the agent then sent.
  std::string tool_result;
  std::uint32_t earlier_probes = 0;  ///< in its copy of the conversation

  [[nodiscard]] bool probes() const { return call && call->is_probe; }
};

/// A chat-completions server on the lab's loopback that plays the model.
class ModelServer {
 public:
  ModelServer();

  [[nodiscard]] std::string base_url() const;

  /// Scripts a turn, with words that no other has.
  Exchange script(std::optional<ToolCall> call);
  /// The turn as far as it has come.
  [[nodiscard]] Exchange progress_of(const Exchange& turn) const;

 private:
  std::string answer(const std::string& request);
  Exchange* turn_cued_by(const std::string& text);

  mutable std::mutex mutex_;
  std::map<std::string, Exchange> turns_;  ///< by cue
  HttpService service_;
};

}  // namespace sandcheck::real
