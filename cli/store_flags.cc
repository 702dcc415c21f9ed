#include "cli/store_flags.h"

#include <optional>

#include "common/status_macros.h"
#include "platform/runner/backing.h"

namespace diorama::cli {

Command WithStoreFlags(Command command) {
  command.parameters.insert(
      command.parameters.end(),
      {{"--redis", "URL", "A cluster's store, not this machine's"},
       {"--redis-password-file", "FILE", "Its password, if it has one"},
       {"--blob-share-mb", "N", "That cluster's share of Redis for blobs, if it sets one"},
       {"--bucket", "URL", "That cluster's bucket, if it has one"},
       {"--bucket-keys-file", "FILE", "The keys to that bucket"}});
  return command;
}

absl::StatusOr<Environment> OpenStore(const Arguments& arguments) {
  Backing backing;
  RETURN_IF_ERROR(SetFlags(backing.MakeFlags(), [&](const std::string& name) {
    return arguments.Has(name) ? std::optional(arguments.Text(name)) : std::nullopt;
  }));
  return backing.Open();
}

}  // namespace diorama::cli
