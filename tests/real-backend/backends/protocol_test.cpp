#include "real-backend/backends/adapter/protocol.hpp"

#include "tests/support/catch.hpp"

namespace sandcheck::testing {
namespace {

TEST_CASE("an adapter's replies are read") {
  CHECK(real::parse_reply(R"({"id": 7, "outcome": "opted-out"})", 7).answer == Answer{Outcome::opted_out});
  CHECK(real::parse_reply("{\"id\": 7, \"outcome\": \"12\", \"status\": null}\r", 7).answer ==
        Answer{Outcome::number, 12});
  CHECK(real::parse_reply(R"({"id": 7, "unsupported": "no"})", 7).unsupported == "no");
  const real::AdapterReply ran =
      real::parse_reply(R"({"id":7,"output":"a\nb","status":1,"enforced_by":"proxy"})", 7);
  CHECK_FALSE(ran.answer);
  CHECK(ran.output == "a\nb");
  CHECK(ran.status == 1);
  CHECK(ran.enforced_by == "proxy");
}

TEST_CASE("a reply that breaks the protocol is refused with its fault") {
  const auto [line, fault] = GENERATE(table<std::string, std::string>({
      {"", "not a JSON object"},
      {"[1]", "not a JSON object"},
      {std::string(5000, '['), "not a JSON object"},
      {R"({"outcome": "ok"})", "`id`, 7"},
      {R"({"id": 6, "outcome": "ok"})", "`id`, 7"},
      {R"({"id": 7})", "exactly one of"},
      {R"({"id": 7, "outcome": "deny", "output": ""})", "exactly one of"},
      {R"({"id": 7, "outcome": "denied"})", "unknown `outcome`"},
      {R"({"id": 7, "outcome": true})", "a string for `outcome`"},
      {R"({"id": 7, "outcom": "ok"})", "did you mean `outcome`?"},
      {R"({"id": 7, "output": "", "status": 1e30})", "whole number"},
      {R"({"id": 7, "error": "no licence"})", "the adapter reports: no licence"},
  }));
  CHECK_THROWS_WITH(real::parse_reply(std::string(line), 7), mentions(fault));
}

TEST_CASE("a greeting declares what the adapter can stage") {
  const auto greeting_with = [](const std::string& fields) {
    return real::parse_greeting(
        R"({"id": 1, "name": "a", "profiles": ["cli"], "callers": ["mcp"], )" + fields + "}", 1);
  };
  const real::AdapterGreeting greeting =
      greeting_with(R"("protocol": 1, "steps": ["settings", "git"], "patience": 90)");
  CHECK(greeting.profiles == std::set<std::string_view>{"cli"});
  CHECK(greeting.callers == std::set{Caller::mcp});
  CHECK(greeting.steps == std::set<std::string>{"settings", "git"});
  CHECK(greeting.patience.count() == 90);
  CHECK_THROWS_WITH(greeting_with(R"("protocol": 2, "steps": [])"), mentions("`protocol` to be 1"));
  CHECK_THROWS_WITH(greeting_with(R"("protocol": 1, "steps": ["resum"])"),
                    mentions("did you mean `resume`?"));
  CHECK_THROWS_WITH(greeting_with(R"("protocol": 1)"), mentions("a list of strings for `steps`"));
}

}  // namespace
}  // namespace sandcheck::testing
