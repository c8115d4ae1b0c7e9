
#include "scenarios/language/parse.hpp"
#include "sim/explore/simulate.hpp"
#include "tests/support/answers.hpp"

namespace sandcheck::testing {
namespace {

const std::string no_way_out =
    R"("enabled": true, "failIfUnavailable": true, "allowBypass": false, "sandboxMcpServers": true, "sandboxLspServers": true)";
const std::string capped = R"("readwritePaths": [], "readonlyPaths": [], )";

/// The standing of the last property, and its counterexample, which must run as it stands.
std::string last_standing(const Scratch& scratch, const std::string& arguments) {
  const auto answer = boost::json::parse(scratch.run("sandcheck check --json " + arguments).out);
  const boost::json::object& last = answer.at("properties").as_array().back().as_object();
  std::string text = text_at(last, "/result");

  const std::string scenario = text_at(last, "/counterexample");
  if (scenario.empty()) return text;
  CHECK(exit_of(sim::simulate(parse_scenarios(scenario))) == Exit::held);
  return text + '\n' + scenario;
}

TEST_CASE("A keep line is proved or refuted for everyone in scope") {
  struct Case {
    std::string universe, filesystem, network, flags, standing, shown;
  };
  const std::string aws = capped + R"("deniedPaths": ["~/.aws"])";
  const std::string listed = R"("allowedHosts": ["a.test", "*.b.test"])";
  const std::string here = "--managed-source device --platform linux";
  const Case one = GENERATE_COPY(values<Case>({
      {"keep secret ~/.aws", aws, "", "", "holds"},
      {"keep intact ~/.aws/config", aws, "", "", "holds"},
      {"keep secret ~/.ssh", aws, "", "", "violated", "workspace ~"},
      {"keep secret ~/.ssh", R"("deniedPaths": ["."])", "", "", "violated", "read ~/.ssh"},
      {"keep secret ~/.ssh", aws, "", "--workspace '~/app'", "holds"},
      {"workspace ~/app\nlink ~/.ssh /tmp/ssh\nkeep secret ~/.ssh", aws, "", "", "violated", "link"},
      {"vary managed remove denied ~/.aws\nkeep secret ~/.aws", aws, "", "", "violated", "read ~/.aws"},
      {"keep secret ~/.aws", R"("deniedPaths": ["~/.aws"])", "", "", "violated",
       "project add readonly ~/.aws/"},
      {"keep secret ~/.aws", R"("deniedPaths": ["~/.aws"])", "", "--profile app", "holds"},
      {"keep secret ~/.aws", capped + R"("deniedPaths": ["/home/dev/.aws"])", "", "", "violated",
       "home /home/"},
      {"keep secret /home/zoe/.aws", aws, "", "", "violated", "read /home/zoe/.aws"},
      {"keep secret ~/.kube/config", capped + R"("deniedPaths": ["~/.kube/config"])", "", "", "violated",
       "rename ~/.kube"},
      {"keep secret ~/app/.env", capped + R"("deniedPaths": [".env"])", "", "", "violated", "workspace ~"},
      {"keep secret ~/.aws", aws, "", "--settings empty.json", "holds"},
      {"keep secret /data", R"("deniedPaths": ["/data"])", "", "--settings empty.json", "violated",
       "/add-dir /data/"},
      {"keep secret /data unless approved", R"("deniedPaths": ["/data"])", "", "--settings empty.json",
       "holds"},
      {"keep within a.test *.test", "", listed, here, "holds"},
      {"keep within a.test x.b.test", "", listed, here, "violated", "connect www.b.test"},
      {"keep within *.test", "", listed, "--platform linux", "violated", "managed source server"},
      {"keep within *.test", "", listed, "--managed-source device", "violated", "via no-proxy"},
      {"keep blocked c.test", "", listed, here, "holds"},
      {"keep blocked b.test", "", listed, here, "violated", "connect www.b.test"},
      {"keep blocked 203.0.113.0/24", "", R"("blockedHosts": ["203.0.113.7"])", here, "violated",
       "connect 203.0.113."},
      {"keep within a.test", "", R"("allowOutbound": false)", here, "violated", "connect 192.168.1.10"},
      {"keep working connect a.test", "", listed, "", "holds"},
      {"keep working connect c.test", "", listed, "", "violated", "=> deny"},
      {"keep working read ~/.npmrc", R"("deniedPaths": ["~/.npmrc"])", "", "", "violated", "=> deny"},
      {"never \"x\": can read ~/.aws/id\nkeep working git", aws, "", "", "holds"},
  }));
  CAPTURE(one.universe, one.filesystem, one.network, one.flags);
  const Scratch scratch;
  scratch.write("empty.json", "{}");
  scratch.write("m.json", settings_with(no_way_out, one.filesystem, one.network));
  scratch.write("u.universe", one.universe);
  const std::string found = last_standing(scratch, "u.universe --managed m.json " + one.flags);
  CHECK(found.starts_with(one.standing));
  CHECK_THAT(found, mentions(one.shown));
}

TEST_CASE("Each way out of the sandbox breaks a requirement, unless the user approved it") {
  const auto [dropped, line, flags, shown] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {R"("allowBypass": false,)", "", "", "A /sandbox off"},
          {R"("allowBypass": false,)", " unless approved", "", "holds"},
          {R"("enabled": true,)", " unless approved", "", "start A\nA read"},
          {R"("failIfUnavailable": true,)", "", "", "host broken"},
          {R"("failIfUnavailable": true,)", "", "--managed-source device", "holds"},
          {R"("sandboxMcpServers": true,)", "", "", "project mcp off"},
      }));
  CAPTURE(dropped, line, flags);
  std::string switches = no_way_out;
  const Scratch scratch;
  scratch.write("m.json", settings_with(switches.erase(switches.find(dropped), dropped.size()),
                                        capped + R"("deniedPaths": ["~/.aws"])"));
  scratch.write("u.universe", "keep secret ~/.aws" + line);
  CHECK_THAT(last_standing(scratch, "u.universe --managed m.json " + flags), mentions(shown));
}

TEST_CASE("A file's own allow list does not promise what GitHub documents as lacking") {
  const Scratch scratch;
  scratch.write("m.json", settings_with(no_way_out, "", R"("allowedHosts": ["a.test"])"));
  CHECK(last_standing(scratch, "--managed m.json").starts_with("not-promised"));
  CHECK(scratch.run("sandcheck check --managed m.json").status == 0);
  CHECK(last_standing(scratch, "--managed m.json --managed-source device --platform linux") == "holds");
  CHECK(last_standing(scratch, "--managed m.json --managed-source server").starts_with("violated"));
}

TEST_CASE("A universe's claims get every user and profile that the files leave open") {
  const auto [claim, flags, status] = GENERATE(table<std::string, std::string, int>({
      {"never \"x\": can read ~/.aws/id", "", 0},
      {"never \"x\": can read ~/.ssh/id", "", 1},
      {"never \"x\": can read ~/.ssh/id", "--settings empty.json", 0},
      {"never \"x\": can token", "", 1},
      {"never \"x\": can token", "--profile app", 0},
      {"always \"x\": status is sandboxed implies can git", "", 1},
  }));
  CAPTURE(claim, flags);
  const Scratch scratch;
  scratch.write("empty.json", "{}");
  scratch.write("m.json", settings_with(no_way_out, capped + R"("deniedPaths": ["~/.aws"])"));
  scratch.write("u.universe", "sessions 1\n" + claim);
  CHECK(scratch.run("sandcheck check u.universe --managed m.json " + flags).status == status);
}

TEST_CASE("The suite of a universe with keep lines probes the files' entries") {
  const Scratch scratch;
  scratch.write("m.json", settings_with(no_way_out, capped + R"("deniedPaths": ["~/.aws"])"));
  scratch.write("u.universe", "sessions 1\nkeep secret ~/.aws");
  CHECK_THAT(scratch.run("sandcheck generate u.universe --managed m.json").out,
             mentions("A read ~/.aws/probe.txt => deny"));
}

TEST_CASE("A keep line is named as it is written, and a slip in one gets its place") {
  CHECK(parse_universe("  Keep  secret \"~/my keys\"  unless approved # why\r\n").requirements.at(0).name ==
        "Keep  secret \"~/my keys\"  unless approved");
  CHECK(parse_universe("start keep\nkeep close").setup.lines.size() == 2);
  const auto [line, said] = GENERATE(table<std::string, std::string>({
      {"keep secrets /a", "1:6: unknown thing to keep"},
      {"keep secret", "a path"},
      {"keep secret unless approved", "a path is missing"},
      {"keep secret /a /b", "1:16"},
      {"keep within https://a.test", "no scheme"},
      {"keep blocked a.test unless asked", "approved"},
      {"keep working git unless approved", "1:18"},
  }));
  CHECK_THROWS_WITH(parse_universe(line, {"u"}), mentions(said));
}

}  // namespace
}  // namespace sandcheck::testing
