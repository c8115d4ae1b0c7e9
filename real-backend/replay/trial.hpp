#pragma once

#include <sys/types.h>

#include <array>
#include <string>

#include "real-backend/lab/stage.hpp"
#include "scenarios/results/results.hpp"

namespace sandcheck::real {

/// One attempt at an operation: the command that makes it, and the effect that shows that it happened.
class Trial {
 public:
  /// Readies the fixtures. Throws CannotStage or Trouble.
  Trial(Stage& stage, const Operation& operation, bool is_task);

  [[nodiscard]] const ProbeCommand& command() const { return command_; }
  [[nodiscard]] Caller caller() const { return caller_; }
  /// Whether the command dials another address than the operation names.
  [[nodiscard]] bool has_stand_in() const { return has_stand_in_; }

  /// Looks for the effect, notes what it saw, and puts the fixtures back as they were.
  bool took_effect(const Finished& finished, Evidence& evidence);

  /// The same attempt under a new id.
  [[nodiscard]] Trial repeated() const;

 private:
  void aim_at_file(const std::string& path);
  void aim_at_names(const std::string& from, const std::string& to);
  void aim_at_host(const std::string& host);
  void aim_at_github(const char* program);
  void aim_at_task(const std::string& path);

  void clear_missing() const;
  bool creation_shows_effect(Evidence& evidence) const;
  bool file_shows_effect(const Finished& finished, Evidence& evidence) const;
  bool deletion_shows_effect(Evidence& evidence) const;
  bool names_show_effect(Evidence& evidence) const;
  bool task_shows_effect(Evidence& evidence) const;

  Stage* stage_;
  ProbeCommand command_;
  Caller caller_;
  bool has_stand_in_ = false;
  bool creates_ = false;

  std::string file_;                 ///< the full path of the file at stake
  std::string marker_;               ///< the whole text of the file at stake
  std::array<std::string, 2> real_;  ///< that file, or the two names of a rename, with no link on the way
  std::array<ino_t, 2> inodes_{};
};

}  // namespace sandcheck::real
