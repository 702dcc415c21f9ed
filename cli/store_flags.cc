#include "cli/store_flags.h"

#include "common/status.h"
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
  RETURN_IF_ERROR(SetFlagsFrom(arguments, backing.MakeFlags()));
  return backing.Open();
}

Parameters ParametersOf(const Flags& flags) {
  Parameters parameters;
  for (const Flag& flag : flags) parameters.push_back({flag.name, flag.value, flag.help});
  return parameters;
}

absl::Status SetFlagsFrom(const Arguments& arguments, const Flags& flags) {
  return SetFlags(flags, [&](const std::string& name) {
    return arguments.Has(name) ? std::optional(arguments.Text(name)) : std::nullopt;
  });
}

}  // namespace diorama::cli
