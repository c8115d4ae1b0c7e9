#include "tests/sim/questions/random_settings.hpp"

#include <rapidcheck.h>

#include "sim/explore/simulate.hpp"

namespace sandcheck::testing {
namespace {

constexpr auto drawn_paths =
    word_list("~", "~/app", "~/app/keys", "~/app/keys/pub", "~/app/.git", "~/.m2", "~/.config", "~/.config/x",
              "~/.ssh", "/home/dev/.ssh", "/home/zoe/.ssh", "/home/zoe/.ssh/pub", "/data", "/data/",
              "/data/a", "/data/a/keys", "/data/a/keys/pub", "/data/a/keys/pub/deep", "/Data/A", "/tmp/w/k",
              "/etc/k", "keys", ".ssh/pub", "../x", "C:/Users/zoe/.ssh");
constexpr auto drawn_patterns =
    word_list("a.example", "*.a.example", "w.a.example", "b.example", "*.example", "*", "*.local",
              "printer.local", "localhost", "github.com", "10.1.2.3", "10.0.0.0/8", "10.1.0.0/16",
              "203.0.113.0/24", "203.0.113.7", "::1", "2001:db8::/32", "127.0.0.1");
constexpr auto drawn_hosts =
    word_list("a.example", "x.a.example", "x.w.a.example", "w.a.example", "b.example", "x.b.example",
              "c.example", "other.test", "printer.local", "x.printer.local", "tv.local", "localhost",
              "x.localhost", "github.com", "api.github.com", "10.1.2.3", "10.1.9.9", "10.200.0.1",
              "192.168.7.7", "172.20.0.1", "169.254.1.1", "203.0.113.7", "203.0.113.99", "198.51.100.1",
              "127.0.0.1", "127.0.0.9", "::1", "fe80::9", "fd00::9", "2001:db8::9", "2001:db9::1");

}  // namespace

Dice::Dice()
    : engine_(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>()))) {}

std::string Dice::entry(List list) {
  return std::string(holds_paths(list) ? one_of(drawn_paths) : one_of(drawn_patterns));
}

Settings Dice::settings(Side side, unsigned most_entries) {
  Settings settings;
  for (const Switch key : every<Switch>) {
    if (exists_on(side, key) && one_in(6)) settings.set(key, one_in(2));
  }
  for (auto count = engine_() % (most_entries + 1); count > 0; --count) {
    const List list = one_in(3) ? List::denied : one_of(every<List>);
    settings.add(list, entry(list));
  }
  return settings;
}

Settings Dice::strict_managed() {
  Settings managed = settings(Side::managed, 8);
  for (const Switch key : {Switch::sandbox, Switch::bypass, Switch::fail_closed, Switch::mcp, Switch::lsp})
    managed.set(key, facts_of(key).strict);
  for (const List list : {List::readwrite, List::readonly}) {
    if (!managed.is_set(list) && !one_in(5)) managed.assign(list, {});
  }
  return managed;
}

Settings Dice::user_under(std::span<const Settings> managed) {
  Settings user = settings(Side::project, 3);
  for (const Settings& file : managed) {
    for (const List list : {List::readwrite, List::readonly}) {
      for (const std::string& text : file.entries(list)) {
        if (one_in(2)) user.add(list, text);
      }
    }
  }
  if (one_in(4)) user.add(one_of(path_lists), path());
  if (one_in(8)) user.add(List::readwrite, one_in(2) ? "/" : "/home");
  return user;
}

Settings Dice::changed(Settings settings, Side side) {
  const List list = one_of(every<List>);
  const Switch key = one_of(every<Switch>);
  if (one_in(4) && exists_on(side, key)) {
    settings.set(key, !settings.is_on(key));
  } else if (one_in(8)) {
    settings.is_set(list) ? settings.unset(list) : settings.assign(list, {});
  } else if (!settings.entries(list).empty() && !one_in(3)) {
    std::vector<std::string> rest(settings.entries(list).begin(), settings.entries(list).end());
    std::erase(rest, one_of(settings.entries(list)));
    settings.assign(list, std::move(rest));
  } else {
    settings.add(list, entry(list));
  }
  return settings;
}

Header Dice::design() {
  constexpr auto workspaces =
      word_list("~/app", "~/app", "~", "~", "~/.config", "~/app/keys", "/data", "/data/a", "/data/a/keys",
                "/tmp", "/tmp/w", "/tmp/w/x/y", "/home/zoe", "/home/dev", "/srv/p", "/etc");
  Header header{std::string(one_of(profile_names())),
                one_in(2) ? Platform::linux_os : one_of(every<Platform>)};
  header.home = one_of(word_list("/home/dev", "/home/dev", "/home/zoe", "/home/kim", "/Users/kim"));
  header.workspace = one_of(workspaces);
  if (one_in(4)) header.cwd = one_of(word_list("src", "a", "app"));
  return header;
}

std::string Dice::path(const std::string& folder) {
  constexpr auto elsewhere =
      word_list("/opt/z", "~/.npmrc", "~/.m2/settings.xml", "~/.npm", "/usr/bin", "~/.cache/gh", ".");
  std::string start = folder;
  if (start.empty()) start = one_in(5) ? one_of(elsewhere) : one_of(drawn_paths);
  return start.append(
      one_of(word_list("", "", "/f.txt", "/z/f.txt", "/pub", "/pub/f.txt", "/keys/pub/f.txt", "/pub/deep/f",
                       "/.ssh/pub/f", "/settings.xml", "/pip/pip.conf", "/.git/f")));
}

std::string Dice::host() { return std::string(one_of(drawn_hosts)); }

Caller Dice::caller() {
  return one_of(
      std::array{Caller::shell, Caller::shell, Caller::builtin, Caller::no_proxy, Caller::mcp, Caller::lsp});
}

Operation Dice::operation() {
  using enum Action;
  const Action action =
      one_of(std::array{read, read, write, write, stat, erase, rename, connect, connect, git, gh, token});
  Operation operation{action, {}, {}, caller()};
  if (action == connect) operation.target = host();
  if (touches_files(action)) operation.target = path();
  if (action == rename) operation.destination = operation.target + "/../elsewhere";
  return operation;
}

bool works_in_denial(const Places& places, const Settings& settings) {
  return std::ranges::any_of(settings.entries(List::denied), [&](const std::string& text) {
    return covers(places.full_path(text), places.cwd());
  });
}

Outcome outcome_of(const model::Reply& reply) {
  return reply.answer.outcome == Outcome::unspecified && !reply.verdict ? Outcome::unavailable
                                                                        : reply.answer.outcome;
}

Outcome last_answer(const Scenario& scenario) { return sim::predict(scenario).back().outcome; }

}  // namespace sandcheck::testing
