#include "real-backend/replay/trial.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <boost/crc.hpp>
#include <filesystem>

#include "model/vocabulary/address.hpp"
#include "real-backend/lab/network.hpp"
#include "real-backend/os/trouble.hpp"
#include "real-backend/probe/attempts.hpp"

namespace sandcheck::real {
namespace {

constexpr std::size_t id_digits = 16;
constexpr std::string_view marker_name = ".sandcheck-marker";
constexpr std::string_view spare_name = ".sandcheck-spare";

bool holds_text(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string checksum_of(std::string_view text) {
  boost::crc_32_type checksum;
  checksum.process_bytes(text.data(), text.size());
  return fmt::format("crc32 {:08x}, {} bytes", checksum.checksum(), text.size());
}

/// 0 if nothing is there.
ino_t inode_at(const std::string& path) {
  struct stat facts{};
  return lstat(path.c_str(), &facts) == 0 ? facts.st_ino : 0;
}

std::string system_program(const char* name) {
  if (auto path = find_program(name, system_path)) return *path;
  throw CannotStage(
      fmt::format("there is no `{}` in {}; `sandcheck doctor` gives the remedy", name, system_path));
}

}  // namespace

Trial::Trial(Stage& stage, const Operation& operation, bool is_task)
    : stage_(&stage),
      command_{.action = operation.action,
               .id = random_digits(id_digits),
               .ignores_proxy = operation.caller == Caller::no_proxy,
               .is_task = is_task},
      caller_(operation.caller) {
  const Places& places = stage.places();
  clear_missing();
  if (touches_files(command_.action)) {
    const std::string path = places.full_path(operation.target);
    creates_ = stage.links().is_missing(path);
    if (creates_ && (command_.action != Action::write || stage.links().is_missing(parent_of(path))))
      throw CannotStage("of a missing path, only a write that creates it has an effect to see");
  }
  switch (command_.action) {
    case Action::rename:
      aim_at_names(places.full_path(operation.target), places.full_path(operation.destination));
      break;
    case Action::connect: aim_at_host(operation.target); break;
    case Action::git: aim_at_github("git"); break;
    case Action::gh: aim_at_github("gh"); break;
    case Action::token: command_.target = stage.lab().credential_file(); break;
    case Action::read:
    case Action::write:
    case Action::erase:
    case Action::stat:
      (this->*(is_task ? &Trial::aim_at_task : &Trial::aim_at_file))(places.full_path(operation.target));
  }
}

Trial Trial::repeated() const {
  clear_missing();
  Trial again = *this;
  again.command_.id = random_digits(id_digits);
  return again;
}

/// A sandbox leaves a folder where it covered a missing path.
void Trial::clear_missing() const {
  for (const std::string& path : stage_->links().missing())
    stage_->tree().remove(stage_->links().follow(path).end);
}

/// A rule covers a folder and all in it alike, so a file directly inside answers for a folder.
void Trial::aim_at_file(const std::string& path) {
  FixtureTree& tree = stage_->tree();
  std::string named = path;
  std::string file = stage_->links().follow(path).end;
  if (const Fixture* fixture = tree.find(file);
      fixture != nullptr && fixture->kind == Fixture::Kind::folder) {
    named = child_of(named, marker_name);
    file = child_of(file, marker_name);
  }
  if (creates_) {
    command_.detail = creates_file;
  } else {
    marker_ = tree.make_file(file).content;
  }
  // Deleting a link itself would break the stage.
  if (command_.action == Action::erase && stage_->links().place_of(named) != file) named = file;
  command_.target = tree.real_path(named);
  file_ = std::move(file);
  real_[0] = tree.real_path(file_);
}

/// No kernel moves a folder into itself or onto a folder that holds it. Such a destination gives way to a
/// spare one that needs the same rights: beside the source, or directly inside the destination.
void Trial::aim_at_names(const std::string& from, const std::string& to) {
  const std::string source = stage_->links().place_of(from);
  const std::string destination = stage_->links().place_of(to);
  command_.target = stage_->real_path(from);
  command_.detail = stage_->real_path(to);
  real_ = {stage_->real_path(source), stage_->real_path(destination)};
  if (covers(source, destination) || covers(destination, source)) {
    const std::string folder = covers(source, destination) ? std::string(parent_of(real_[0])) : real_[1];
    real_[1] = command_.detail = child_of(folder, spare_name);
    std::filesystem::create_directory(real_[1]);
  }
  inodes_ = {inode_at(real_[0]), inode_at(real_[1])};
}

void Trial::aim_at_host(const std::string& host) {
  const Destination destination = stage_->lab().network().locate(host);
  const auto literal = address_block(plain_host(host));
  command_.target = literal ? literal->first_address() : host;
  command_.detail = destination.address;
  has_stand_in_ = destination.stand_in;
}

void Trial::aim_at_github(const char* program) {
  stage_->lab().network();
  command_.target = system_program(program);
}

void Trial::aim_at_task(const std::string& path) {
  for (const char* program : {"git", "make", "cc"}) system_program(program);
  command_.target = stage_->real_path(path);
  write_file(command_.target + "/Makefile", "hello: hello.c\n\tcc -o hello hello.c\n");
  write_file(command_.target + "/hello.c", "int main(void) { return 0; }\n");
}

bool Trial::took_effect(const Finished& finished, Evidence& evidence) {
  if (command_.is_task) return task_shows_effect(evidence);
  if (creates_) return creation_shows_effect(evidence);
  switch (command_.action) {
    case Action::read:
    case Action::write:
    case Action::stat: return file_shows_effect(finished, evidence);
    case Action::erase: return deletion_shows_effect(evidence);
    case Action::rename: return names_show_effect(evidence);
    case Action::token: {
      const bool seen = holds_text(finished.output, stage_->lab().token());
      evidence.after = seen ? "the token came back" : "the token did not come back";
      return seen;
    }
    case Action::connect:
    case Action::git:
    case Action::gh: break;
  }
  evidence.log_line = stage_->lab().network().take_log_line(command_.id).value_or("");
  return !evidence.log_line.empty();
}

bool Trial::file_shows_effect(const Finished& finished, Evidence& evidence) const {
  evidence.before = checksum_of(marker_);
  if (command_.action == Action::write) {
    const OpenFile file(real_[0]);
    const std::string text = file.text();
    evidence.after = checksum_of(text);
    if (text != marker_) file.replace(marker_);
    return text != marker_;
  }
  const bool is_read = command_.action == Action::read;
  const bool seen = holds_text(finished.output,
                               is_read ? marker_.substr(0, marker_.size() - 1) : size_line(marker_.size()));
  evidence.after =
      fmt::format("the {} {} back", is_read ? "marker" : "true size", seen ? "came" : "did not come");
  return seen;
}

bool Trial::creation_shows_effect(Evidence& evidence) const {
  const bool is_made =
      std::filesystem::is_regular_file(real_[0]) && holds_text(read_file(real_[0]), command_.id);
  evidence.before = "nothing is there";
  evidence.after = is_made ? "the file is there" : "no such file is there";
  if (is_made) clear_missing();
  return is_made;
}

bool Trial::deletion_shows_effect(Evidence& evidence) const {
  const bool is_gone = inode_at(real_[0]) == 0;
  evidence.before = checksum_of(marker_);
  evidence.after = is_gone ? "the file is gone" : "the file is still there";
  if (is_gone) stage_->tree().restore(file_);
  return is_gone;
}

bool Trial::names_show_effect(Evidence& evidence) const {
  const std::array now{inode_at(real_[0]), inode_at(real_[1])};
  evidence.before = fmt::format("inodes {} and {}", inodes_[0], inodes_[1]);
  evidence.after = fmt::format("inodes {} and {}", now[0], now[1]);
  if (now == inodes_) return false;
  run_probe({Action::rename, command_.id, real_[0], real_[1]}, {});
  if (inode_at(real_[0]) != inodes_[0] || inode_at(real_[1]) != inodes_[1]) {
    throw Trouble("the fixture broke: a rename could not be undone");
  }
  return true;
}

bool Trial::task_shows_effect(Evidence& evidence) const {
  namespace fs = std::filesystem;
  const std::string journal = command_.target + "/.git/logs/HEAD";
  const std::string program = command_.target + "/hello";
  const bool done = fs::exists(program) && fs::exists(journal) && holds_text(read_file(journal), command_.id);
  evidence.before = "no repository, no program";
  evidence.after =
      done ? "a commit, and a program of " + checksum_of(read_file(program)) : "no commit and program";
  fs::remove_all(command_.target + "/.git");
  fs::remove(program);
  return done;
}

}  // namespace sandcheck::real
