#include "cli/shared_flags.h"

#include <algorithm>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/layout_rank.h"
#include "common/parallel.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "common/words.h"

namespace diorama::cli {
namespace {

absl::Status CheckChoice(const std::string& flag, const std::string& word,
                         const std::vector<std::string>& choices) {
  if (std::ranges::count(choices, word) > 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(flag, " ", Quoted(word), " is unknown", SuggestOrList(word, choices)));
}

}  // namespace

Parameter OutFlag() { return {"--out", "DIR", "Where the files go; by default, here"}; }

Parameter SeedFlag() { return {"--seed", "N", "Another seed gives another room"}; }

Parameter RestartsFlag() {
  return {
      "--restarts", "N",
      absl::StrCat("Layouts to try, of which the best is kept; ", kDefaultRestarts, " by default")};
}

Parameter AlgorithmFlag() {
  return {"--algorithm", "NAME", "default, or paper for that of Hodhod, Huet and Riedl"};
}

Parameter SourcesFlag() {
  return {"--sources", "LIST",
          "Which of starter,conceptnet,wordnet may add things; all by default"};
}

Parameter ThreadsFlag() {
  return {"--threads", "N", "All cores by default; the result is the same with any number"};
}

Parameter FormatsFlag(const std::string& by_default) {
  return {"--formats", "LIST", "Which of json,glb,png to write; " + by_default + " by default"};
}

Parameter PictureSizeFlag() { return {"--picture-size", "WxH", "In pixels; 1280x720 by default"}; }

Parameter ServerFlag() {
  return {"--server", "HOST:PORT", "Have the gateway at this gRPC address do the work"};
}

absl::StatusOr<int> ReadThreads(const Arguments& arguments) {
  return arguments.Integer("--threads", 1, kMaxThreads, std::min(AvailableCores(), kMaxThreads));
}

absl::StatusOr<std::vector<std::string>> ReadFormatNames(const Arguments& arguments,
                                                         const std::vector<std::string>& all) {
  if (!arguments.Has("--formats")) return all;
  std::vector<std::string> names = arguments.List("--formats");
  if (names.empty()) {
    return absl::InvalidArgumentError("--formats is empty; list some of " +
                                      absl::StrJoin(all, ","));
  }
  for (const std::string& name : names) RETURN_IF_ERROR(CheckChoice("--formats", name, all));
  return names;
}

absl::StatusOr<Formats> ReadFormats(const Arguments& arguments, const Formats& by_default) {
  Formats formats = by_default;
  if (arguments.Has("--formats")) {
    std::vector<std::string> all = {"json", "glb", "png"};
    if (by_default.tiled) all.emplace_back("tmj");
    ASSIGN_OR_RETURN(const auto names, ReadFormatNames(arguments, all));
    formats.tiled = std::ranges::count(names, "tmj") > 0;
    formats.json = std::ranges::count(names, "json") > 0;
    formats.glb = std::ranges::count(names, "glb") > 0;
    formats.picture = std::ranges::count(names, "png") > 0;
  }
  if (arguments.Has("--picture-size")) {
    const absl::StatusOr<PictureSize> size = ParsePictureSize(arguments.Text("--picture-size"));
    if (!size.ok()) return Blame("--picture-size", size.status());
    formats.picture_size = *size;
  }
  ASSIGN_OR_RETURN(formats.engine.options, ReadEngineFlags(arguments));
  if (!formats.glb && formats.engine != EngineChoice()) {
    return absl::InvalidArgumentError(
        "--engine, --agent-radius and --max-triangles change the GLB; add glb to --formats");
  }
  return formats;
}

absl::StatusOr<uint32_t> ReadSeed(const Arguments& arguments, uint32_t otherwise) {
  return arguments.Integer("--seed", 0, std::numeric_limits<uint32_t>::max(), otherwise);
}

template <typename Request>
absl::Status ApplyPlacerFlags(const Arguments& arguments, Request& request) {
  ASSIGN_OR_RETURN(const int64_t restarts,
                   arguments.Integer("--restarts", 1, kMaxRestarts, request.restarts()));
  request.set_restarts(restarts);
  if (!arguments.Has("--algorithm")) return absl::OkStatus();
  request.set_algorithm(absl::AsciiStrToLower(arguments.Text("--algorithm")));
  return CheckChoice("--algorithm", request.algorithm(), {"default", "paper"});
}

template absl::Status ApplyPlacerFlags(const Arguments&, v1::SceneRequest&);
template absl::Status ApplyPlacerFlags(const Arguments&, v1::PlaceRequest&);

absl::Status Blame(const std::string& where, const absl::Status& status) {
  if (!absl::IsInvalidArgument(status)) return status;
  return absl::InvalidArgumentError(absl::StrCat(where, ": ", status.message()));
}

}  // namespace diorama::cli
