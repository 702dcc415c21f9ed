// Tells the files that Diorama wrote from those that hold someone's work, and from damaged ones.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace diorama::cli {

struct OutputFile {
  std::string name;
  std::string_view bytes;
};

// The files of one scene, world or sheet.
struct Output {
  // "scene" for scene.json, scene.glb and scene.png, whichever of them are wanted this time.
  std::string stem;
  // What they show, and what STEM.json holds.
  const google::protobuf::Message& subject;
  std::vector<OutputFile> files;
  // The subject was read from a file, so its JSON is the user's and not ours.
  bool is_given = false;
  // Whether a JSON file that no record names holds nothing that could not be made again.
  std::function<bool(const std::string& json)> can_remake;
};

// A folder or a bucket, as it is before an output is written.
struct Existing {
  std::function<absl::StatusOr<std::string>(const std::string& name)> read;
  // By name, the hash of each file when Diorama wrote it.
  std::map<std::string, std::string> written;
  // A manifest says that they were written by Diorama, if not with what hashes.
  bool is_catalogued = false;
};

// The files there that `output` replaces or puts out of date, with their hashes. INVALID_ARGUMENT,
// starting with its name, if one may hold someone's work, unless `overwrite`.
absl::StatusOr<std::map<std::string, std::string>> FilesToReplace(const Output& output,
                                                                  const Existing& existing,
                                                                  bool overwrite);

// Whether `json` says what `message` does, apart from what changes with a release: versions, the
// hashes of models, and fields that are new.
bool IsSameContent(const std::string& json, const google::protobuf::Message& message);

// Whether a JSON, GLB or PNG file has its start and its end.
bool IsWhole(std::string_view name, std::string_view bytes);

// Whether a GLB, PNG or map is laid out as Diorama writes them, which no editor keeps.
bool HasOurMark(std::string_view name, std::string_view bytes);

}  // namespace diorama::cli
