// What the commands that read a story share.
#pragma once

#include "cli/command.h"
#include "diorama/v1/mediator.pb.h"
#include "diorama/v1/writing.pb.h"
#include "services/mediator/pddl/reader.h"

namespace diorama::cli {

// The text of a file that the user named, in UTF-8, with its name. A missing one is bad input.
absl::StatusOr<pddl::Source> ReadTextFile(const std::string& path,
                                          size_t most = pddl::kMaxSourceBytes);

// DOMAIN and PROBLEM, of which the first may be a .story file that stands for both.
Parameters TaskParameters();

// Whether DOMAIN is a .story file.
bool IsWritten(const Arguments& arguments);

// Refuses a .story file with a PROBLEM, and a domain without one.
absl::Status CheckTaskArguments(const Arguments& arguments);

// Prints its warnings. With `foresee`, a story that cannot end is NOT_FOUND.
absl::StatusOr<v1::CompiledStory> CompileStoryFile(const pddl::Source& file, bool foresee,
                                                   bool strict = false);

// Prints the warnings and every error but the last, which it returns, as a command's one line.
absl::Status ReportFaults(const v1::CompiledStory& story, const std::string& file, bool strict);

// DOMAIN, PROBLEM, --player, --policy, --budget and --strict, and then `more`.
Parameters StoryParameters(const Parameters& more);

// With `must_end`, a .story that cannot end is refused, with the reason.
absl::StatusOr<v1::CreateSessionRequest> ReadStoryArguments(const Arguments& arguments,
                                                            bool must_end = false);

}  // namespace diorama::cli
