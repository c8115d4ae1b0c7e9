#include "scenarios/text/limits.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <filesystem>

#include "scenarios/language/parse.hpp"
#include "scenarios/settings/settings_file.hpp"
#include "tests/scenarios/refusal.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace sandcheck::testing {
namespace {

/// `pattern` so many times, with a running number for its `{}`.
std::string repeated(std::string_view pattern, std::size_t count) {
  std::string text;
  for (std::size_t number = 0; number < count; ++number) text += fmt::format(fmt::runtime(pattern), number);
  return text;
}

/// Input at the limit is read, and one more is refused by the limit's name.
template <class Read>
void check_limit(const Limit& limit, const Read& read) {
  CAPTURE(std::string(limit.of_what));
  CHECK(refusal_of([&] { return read(limit.most); }) == "it was accepted");
  CHECK_THAT(refusal_of([&] { return read(limit.most + 1); }), mentions(past_limit(limit, {}).cause()));
}

TEST_CASE("each limit admits its own size and refuses more") {
  const auto lines_of = [](std::string_view line) {
    return [=](std::size_t count) { return parse_universe(repeated(line, count)); };
  };
  check_limit(limits::varied, lines_of("vary project add denied /{}\n"));
  check_limit(limits::probes, lines_of("probe read /{}\n"));
  check_limit(limits::claims, lines_of("never \"{}\": stale\n"));
  check_limit(limits::links, lines_of("link /{} /target\n"));
  check_limit(limits::session_names, lines_of("start S{}\n"));
  check_limit(limits::list_entries, lines_of("project add denied /{}\n"));
  check_limit(limits::sessions,
              [](std::size_t count) { return parse_universe(fmt::format("sessions {}", count)); });
  check_limit(limits::lines,
              [](std::size_t count) { return parse_scenarios("start A" + std::string(count, '\n')); });
  check_limit(limits::line_bytes,
              [](std::size_t count) { return parse_step("start A" + std::string(count - 7, ' ')); });
  check_limit(limits::entry_bytes,
              [](std::size_t count) { return parse_step("A read " + std::string(count, 'x')); });
  for (const std::string_view opening : {"not ", "stale implies "}) {
    check_limit(limits::nesting, [&](std::size_t count) {
      return parse_universe("never x: " + repeated(opening, count) + "stale");
    });
  }
  check_limit(limits::nesting, [](std::size_t count) {
    return parse_universe("never x: " + std::string(count, '(') + "stale" + std::string(count, ')'));
  });
  check_limit(limits::nesting, [](std::size_t count) {
    return parse_settings("{\"a\":" + std::string(count - 1, '[') + std::string(count - 1, ']') + '}',
                          Side::project);
  });
  check_limit(limits::unused_keys, [](std::size_t count) {
    return parse_settings("{\"sandbox\": {" + repeated("\"k{}\": 1,", count) + "}}", Side::project);
  });
  check_limit(limits::settings_bytes, [](std::size_t count) {
    return parse_settings("{}" + std::string(count - 2, ' '), Side::project);
  });
}

TEST_CASE("what is not a text file is refused without waiting") {
  const Scratch scratch;
  const auto refusal = [](const std::filesystem::path& path) {
    return refusal_of([&] { return read_scenarios(std::vector{path.string()}); });
  };
  CHECK_THAT(refusal("/dev/zero"), mentions("not UTF-8 text"));
  CHECK_THAT(refusal(scratch.path()), mentions("no `.scenario` file"));
  CHECK_THAT(refusal_of([&] { return read_universe(scratch.path().string()); }), mentions("Is a directory"));

  REQUIRE(::mkfifo((scratch.path() / "pipe").c_str(), S_IRUSR) == 0);
  CHECK_THAT(refusal(scratch.path() / "pipe"), mentions("no scenario"));

  scratch.write("huge", "");
  std::filesystem::resize_file(scratch.path() / "huge", limits::file_bytes.most + 1);
  CHECK_THAT(refusal(scratch.path() / "huge"), mentions("past the limit"));
}

TEST_CASE("a million steps are within the limits") {
  std::string text = "start A\n";
  for (int step = 0; step < 1'000'000; ++step) text += "A git\n";
  CHECK(parse_scenarios(text).at(0).lines.size() == 1'000'001);
}

}  // namespace
}  // namespace sandcheck::testing
