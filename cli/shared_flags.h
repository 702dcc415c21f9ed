// The flags that mean the same in several commands, and how each is read.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/engine_flags.h"
#include "cli/scene_maker.h"

namespace diorama::cli {

inline constexpr int kMaxThreads = 256;
inline constexpr uint32_t kDefaultSeed = 1;

Parameter OutFlag();
Parameter SeedFlag();
Parameter RestartsFlag();
Parameter AlgorithmFlag();
Parameter SourcesFlag();
Parameter ThreadsFlag();
Parameter FormatsFlag(const std::string& by_default);
Parameter PictureSizeFlag();
Parameter ServerFlag();

// All cores by default.
absl::StatusOr<int> ReadThreads(const Arguments& arguments);

// The names that --formats lists, each of which must be one of `all`. Without the flag, `all`.
absl::StatusOr<std::vector<std::string>> ReadFormatNames(const Arguments& arguments,
                                                         const std::vector<std::string>& all);

// --formats, --picture-size and the flags for engines.
absl::StatusOr<Formats> ReadFormats(const Arguments& arguments, const Formats& by_default = {});

absl::StatusOr<uint32_t> ReadSeed(const Arguments& arguments, uint32_t otherwise);

// Sets --restarts and --algorithm in a SceneRequest or PlaceRequest, where they are given.
template <typename Request>
absl::Status ApplyPlacerFlags(const Arguments& arguments, Request& request);

// `status` with "`where`: " before its message if it is about bad input.
absl::Status Blame(const std::string& where, const absl::Status& status);

}  // namespace diorama::cli
