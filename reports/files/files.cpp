#include "reports/files/files.hpp"

#include <dirent.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <unistd.h>

#include <boost/core/noncopyable.hpp>
#include <boost/crc.hpp>
#include <fstream>
#include <list>
#include <memory>
#include <random>
#include <set>
#include <sstream>
#include <system_error>

#include "model/vocabulary/bad_input.hpp"

namespace sandcheck::reports {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ledger_name = ".sandcheck-files";

void write_in_place(const fs::path& file, std::string_view text, const fs::path& known_as) {
  std::ofstream stream(file, std::ios::binary);
  stream << text;
  stream.close();
  if (!stream) throw std::system_error(errno, std::generic_category(), "cannot write " + known_as.string());
}

/// A file written under a hidden name beside its target. It goes away unless it is published.
class Draft : boost::noncopyable {
 public:
  explicit Draft(fs::path target)
      : target_(std::move(target)),
        path_(target_.parent_path() / fmt::format(".sandcheck-{}-{:08x}", getpid(), std::random_device()())) {
  }
  ~Draft() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  void write(std::string_view text, bool executable = false) const {
    write_in_place(path_, text, target_);
    // A report that its owner made private stays so.
    if (const fs::file_status old = fs::status(target_); fs::exists(old))
      fs::permissions(path_, old.permissions());
    if (executable) fs::permissions(path_, fs::perms::owner_exec, fs::perm_options::add);
  }
  void publish() const { fs::rename(path_, target_); }

 private:
  fs::path target_;
  fs::path path_;
};

/// Waits for any other run that is using the folder. Closing the result ends the turn.
auto take_turn_in(const fs::path& folder) {
  const auto close = [](DIR* handle) { closedir(handle); };
  std::unique_ptr<DIR, decltype(close)> handle(opendir(folder.c_str()), close);
  if (!handle) throw std::system_error(errno, std::generic_category(), "cannot open " + folder.string());
  // Where the file system has no locks, each file is still replaced in one move.
  flock(dirfd(handle.get()), LOCK_EX);
  return handle;
}

std::string ledger_entry(std::string_view name, std::string_view text) {
  boost::crc_32_type checksum;
  checksum.process_bytes(text.data(), text.size());
  return fmt::format("{:08x} {} {}", checksum.checksum(), text.size(), name);
}

using Ledger = std::set<std::string>;

/// The folder's ledger, less earlier versions of the named files. Throws if one of those is not ours.
Ledger ledger_owning(const fs::path& folder, std::span<const std::string_view> names) {
  Ledger ledger;
  std::ifstream stream(folder / ledger_name);
  for (std::string line; std::getline(stream, line);) ledger.insert(line);

  for (const std::string_view name : names) {
    const fs::path file = folder / name;
    const fs::file_status status = fs::symlink_status(file);
    std::ostringstream text;
    if (fs::is_regular_file(status)) text << std::ifstream(file, std::ios::binary).rdbuf();
    const std::string present = ledger_entry(name, text.view());
    if (fs::exists(status) && !ledger.contains(present)) {
      throw BadInput({file.string()}, "sandcheck did not write this file, or it was edited since",
                     "move it away, or give --out another folder");
    }
    const std::string ending = fmt::format(" {}", name);
    std::erase_if(ledger,
                  [&](const std::string& entry) { return entry.ends_with(ending) && entry != present; });
  }
  return ledger;
}

bool is_stream(const fs::path& file) { return fs::is_other(fs::status(file)); }

template <class Attempt>
void refuse_on_failure(const fs::path& place, Attempt attempt) {
  try {
    attempt();
  } catch (const std::system_error& error) {
    throw BadInput({place.string()}, "cannot write here: " + error.code().message(), "name another place");
  }
}

void try_beside(const fs::path& file) {
  fs::create_directories(fs::absolute(file).parent_path());
  Draft(file).write("\n");
}

}  // namespace

void write_file(const fs::path& file, std::string_view text) {
  if (is_stream(file)) {
    write_in_place(file, text, file);
    return;
  }
  const Draft draft(fs::weakly_canonical(file));
  draft.write(text);
  draft.publish();
}

void require_writable(const fs::path& file) {
  refuse_on_failure(file, [&] {
    if (!file.has_filename() || fs::is_directory(file)) {
      throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    }
    if (!is_stream(file)) try_beside(fs::weakly_canonical(file));
  });
}

void require_own_folder(const fs::path& folder, std::span<const std::string_view> names) {
  refuse_on_failure(folder, [&] {
    try_beside(folder / ledger_name);
    const auto turn = take_turn_in(folder);
    ledger_owning(folder, names);
  });
}

void write_folder(const fs::path& folder, std::span<const OutputFile> files) {
  fs::create_directories(folder);
  const auto turn = take_turn_in(folder);
  std::vector<std::string_view> names;
  for (const OutputFile& file : files) names.emplace_back(file.name);
  Ledger ledger = ledger_owning(folder, names);

  std::list<Draft> drafts;
  for (const OutputFile& file : files) {
    drafts.emplace_back(folder / file.name).write(file.text, file.executable);
    ledger.insert(ledger_entry(file.name, file.text));
  }
  // The ledger goes first and lists the old beside the new, so a crash between two moves disowns nothing.
  drafts.emplace_front(folder / ledger_name).write(fmt::format("{}\n", fmt::join(ledger, "\n")));
  for (const Draft& draft : drafts) draft.publish();
}

}  // namespace sandcheck::reports
