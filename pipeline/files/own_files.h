// Tells the files that Diorama wrote from those that hold someone's work, and from damaged ones.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/scene_maker.h"

namespace diorama::pipeline {

// The files of one scene, world or sheet.
struct Output {
  // "scene" for scene.json, scene.glb and scene.png, whichever of them are wanted this time.
  std::string stem;
  // What they show, and what STEM.json holds.
  const google::protobuf::Message& subject;
  std::vector<OutputFile> files;
  // The subject was read from a file, so its JSON is the user's and not ours.
  bool is_given = false;
  // If given, it tells whether a scene.json that no record names could be made again.
  SceneMaker* maker = nullptr;
  // What else the user can do about a file that is in the way.
  const char* cure = "choose another folder with --out, or add --overwrite";
};

// Takes the files out of `made`. `subject` is its scene or its world, and `maker` made it. Without
// one, the scene is the user's own.
Output OutputOf(MadeScene& made, const std::string& stem, const google::protobuf::Message& subject,
                bool with_json, SceneMaker* maker);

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

// Whether a JSON, GLB or PNG file has its start and its end.
bool IsWhole(std::string_view name, std::string_view bytes);

// Whether a GLB, PNG or map is laid out as Diorama writes them, which no editor keeps.
bool HasOurMark(std::string_view name, std::string_view bytes);

}  // namespace diorama::pipeline
