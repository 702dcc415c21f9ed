#include "platform/backup/backup.h"

#include <iostream>

#include "absl/strings/str_cat.h"
#include "cli/commands/commands.h"
#include "cli/store_flags.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::cli {
namespace {

std::string Describe(const BackupContents& contents) {
  return absl::StrCat(Counted(contents.records, "record"), ", ",
                      Counted(contents.pictures, "picture"), " and ",
                      Counted(contents.blobs, "blob"));
}

absl::Status RunBackup(const Arguments& arguments) {
  Backing backing;
  RETURN_IF_ERROR(SetFlagsFrom(arguments, backing.MakeFlags()));
  const std::string file = arguments.Text("FILE");
  ASSIGN_OR_RETURN(const BackupContents contents, BackUp(backing, file));
  std::cerr << "wrote " << file << ": " << Describe(contents) << "\n";
  if (contents.lost_blobs.empty()) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat(
      "it lacks ", contents.lost_blobs.size(), " that were damaged, such as ",
      contents.lost_blobs.front(), "; keep an older backup, or add those models or facts again"));
}

absl::Status RunRestore(const Arguments& arguments) {
  const std::string file = arguments.Text("FILE");
  if (arguments.Has("--check")) {
    ASSIGN_OR_RETURN(const BackupContents contents, CheckBackup(file));
    std::cerr << file << " is whole: " << Describe(contents) << "\n";
    return absl::OkStatus();
  }
  Backing backing;
  RETURN_IF_ERROR(SetFlagsFrom(arguments, backing.MakeFlags()));
  ASSIGN_OR_RETURN(const BackupContents contents,
                   Restore(file, backing, arguments.Has("--replace")));
  std::cerr << "restored " << Describe(contents) << "\n";
  return absl::OkStatus();
}

}  // namespace

// Both have the servers' own flags for where state is, so that their settings serve here too.
Command BackupCommand() {
  const Parameters own = {{"FILE", "", "Replaced once the new one is whole", true}};
  return {.name = "backup",
          .summary = "Copy votes, knowledge, models, pictures, sessions and jobs to a file",
          .parameters = own + ParametersOf(Backing().MakeFlags()),
          .run = RunBackup};
}

Command RestoreCommand() {
  const Parameters own = {{"FILE", "", "What `diorama backup` wrote", true},
                          {"--replace", "", "Lose what the store holds now"},
                          {"--check", "", "Only say whether the file is whole"}};
  return {.name = "restore",
          .summary = "Put a backup into this machine's store or a cluster's, with servers stopped",
          .parameters = own + ParametersOf(Backing().MakeFlags()),
          .run = RunRestore};
}

}  // namespace diorama::cli
