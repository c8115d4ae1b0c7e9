#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "model/profiles/profiles.hpp"
#include "model/vocabulary/options.hpp"
#include "model/vocabulary/step.hpp"

namespace sandcheck::real {

// What an adapter may say. docs/backends.md describes the protocol.

inline constexpr int adapter_protocol = 1;
inline constexpr std::size_t longest_adapter_line = std::size_t{1} << 20U;

/// The reply to `hello`.
struct AdapterGreeting {
  std::string name;
  std::string version;
  std::set<std::string_view> profiles;
  std::set<std::string> steps;  ///< as `adapter_step_name` has them
  std::set<Caller> callers;
  std::chrono::seconds patience{10};
};

/// Any other reply. It has exactly one of the first three.
struct AdapterReply {
  std::optional<Answer> answer;
  std::optional<std::string> output;
  std::optional<std::string> unsupported;
  std::optional<int> status;
  std::string enforced_by;
};

/// What the protocol calls a step: `settings` for any edit of a switch or list, the action of an operation,
/// and otherwise the language's own word.
std::string_view adapter_step_name(const Step& step);

// Pure functions of one line. They throw Trouble, which holds the line, unless it is a reply to request `id`.

AdapterGreeting parse_greeting(std::string_view line, std::uint64_t id);
AdapterReply parse_reply(std::string_view line, std::uint64_t id);

}  // namespace sandcheck::real
