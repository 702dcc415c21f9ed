#include <iostream>

#include "cli/bundle/bundle_contents.h"
#include "cli/commands/commands.h"
#include "cli/store_flags.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/files/held_signals.h"

namespace diorama::cli {
namespace {

absl::Status RunBundle(const Arguments& arguments) {
  if (!FoldersFromEnvironment().bundle.empty()) {
    return Invalid("DIORAMA_BUNDLE is set; unset it, or copy that folder");
  }
  const HeldSignals held;  // It takes a second or so.

  BundleDraft draft;
  RETURN_IF_ERROR(draft.Begin(arguments.Text("--out"), arguments.Has("--overwrite")));
  ASSIGN_OR_RETURN(const Environment source, OpenStore(arguments));
  RETURN_IF_ERROR(FillBundle(source, arguments.List("--leave-out"), draft));
  RETURN_IF_ERROR(draft.Publish());
  size_t bytes = 0;
  for (const BundleIndex::File& file : draft.index().files) bytes += file.size;
  std::cerr << "wrote " << arguments.Text("--out") << ": "
            << Counted(draft.index().files.size() + 1, "file") << ", " << (bytes >> 20) + 1
            << " MiB\n";
  return absl::OkStatus();
}

}  // namespace

Command BundleCommand() {
  return WithStoreFlags(
      {.name = "bundle",
       .summary =
           "Write the knowledge, words and models that the library needs, for a game to ship",
       .parameters = {{"--out", "DIR", "A new folder, or a bundle to replace", true},
                      {"--leave-out", "LIST",
                       "Sweet Home 3D's libraries by name, or furniture for all"},
                      {"--overwrite", "",
                       "Replace a bundle that is damaged or holds other files too"}},
       .run = RunBundle});
}

}  // namespace diorama::cli
