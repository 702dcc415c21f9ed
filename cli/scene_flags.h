// The flags of the commands that make scenes or choose models, and how each is read.
#pragma once

#include <limits>

#include "absl/strings/ascii.h"
#include "cli/output_flags.h"
#include "common/layout_rank.h"
#include "common/parallel.h"
#include "pipeline/files/own_files.h"

namespace diorama::cli {

inline constexpr uint32_t kDefaultSeed = 1;

inline const Parameter kSeedFlag = {"--seed", "N", "Another seed gives another room"};
inline const Parameter kThreadsFlag = {
    "--threads", "N", "All cores by default; the result is the same with any number"};
inline const Parameter kSourcesFlag = {
    "--sources", "LIST", "Which of starter,conceptnet,wordnet may add things; all by default"};
inline const Parameter kLiveFlag = {"--live", "", "Ask ConceptNet's API about the place first"};
inline const Parameter kFormatsFlag = {
    "--formats", "LIST", "Which of json,glb,png,tmj to write; all but tmj by default"};
inline const Parameter kPictureSizeFlag = {"--picture-size", "WxH",
                                           "In pixels; 1280x720 by default"};
inline const Parameters kEngineFlags = {
    {"--engine", "LIST",
     "Which of navmesh,colliders,spawns,lights,sockets,joints to add to the GLB, or all; also "
     "real-lights, and meshopt or draco"},
    {"--agent-radius", "METRES", "How far the navmesh keeps from things; 0.2 by default"},
    {"--max-triangles", "N", "Simplify the GLB until it draws no more"}};
inline const Parameters kConstraintFlags = {
    {"--way-width", "METRES", "The least width of doors, and of ways between furniture"},
    {"--markers", "RULES", "Named points to set, like 'enemy: far from door; key: in container'"}};
inline const Parameters kPlacerFlags = {
    {"--restarts", "N",
     "Whole layouts to try, of which the best is kept, in place of the quicker search"},
    {"--algorithm", "NAME", "default, or paper for that of Hodhod, Huet and Riedl"}};
inline const Parameter kExtentFlag = {"--extent", "WORD",
                                      "room, building or site; by default, as the place is"};
inline const Parameters kViewFlags = {
    {"--time", "WORD", "day, dusk or night"},
    {"--camera", "VIEW", "overview, eye, or a place and a target as X,Y,Z:X,Y,Z"}};
inline const Parameters kDirectionFlags =
    Parameters{
        {"--period", "NAME", "A period or culture, like medieval, 1940s or japanese"},
        {"--wealth", "WORD", "poor, modest, rich or lavish"},
        {"--palette", "COLOURS", "A palette's name, or '#rrggbb,…'"},
        {"--condition", "WORD", "new, lived-in, messy, abandoned or ransacked"},
        {"--season", "WORD", "In the open: spring, summer, autumn or winter"},
        {"--climate", "WORD", "temperate, boreal, arctic, mediterranean, arid or tropical"},
        {"--interiors", "WORD", "yes to furnish a site's buildings, so that they can be entered"},
        {"--look-seed", "N", "Other colours and finishes for the same layout"},
        {"--missing", "WHAT",
         "For what the libraries lack: placeholder, or omit to use your own models alone"}} +
    kViewFlags;
inline const Parameters kModelFlags = {
    {"--libraries", "LIST",
     "Whose models to use, best first: see `diorama assets libraries`; local by default"},
    {"--licences", "LIST", "Use only models under these, like CC0,MIT; any by default"}};
inline const Parameters kVersionFlags = {
    {"--knowledge-version", "VERSION", "Older knowledge, as a scene.json names it; or current"},
    {"--library-version", "VERSION", "Older models, as a scene.json names them; or current"}};

// `status` with "`where`: " before its message if it is about bad input.
absl::Status Blame(const std::string& where, const absl::Status& status);

absl::Status CheckChoice(const std::string& flag, const std::string& word,
                         const std::vector<std::string>& choices);

// All cores by default.
absl::StatusOr<int> ReadThreads(const Arguments& arguments);

// --formats, --picture-size and kEngineFlags.
absl::StatusOr<pipeline::Wanted> ReadWanted(const Arguments& arguments,
                                            std::vector<std::string> formats = {"json", "glb",
                                                                                "png"});

// These set what their flags give, and leave the rest. The first two take several kinds of request.
template <typename Request>
absl::Status ApplySeed(const Arguments& arguments, Request& request) {
  if (!arguments.Has("--seed")) return absl::OkStatus();
  ASSIGN_OR_RETURN(const uint32_t seed,
                   arguments.Integer("--seed", 0, std::numeric_limits<uint32_t>::max(), 0));
  request.set_seed(seed);
  return absl::OkStatus();
}

template <typename Request>
absl::Status ApplyPlacerFlags(const Arguments& arguments, Request& request) {
  ASSIGN_OR_RETURN(const int restarts,
                   arguments.Integer("--restarts", 1, kMaxRestarts, request.restarts()));
  request.set_restarts(restarts);
  if (!arguments.Has("--algorithm")) return absl::OkStatus();
  request.set_algorithm(absl::AsciiStrToLower(arguments.Text("--algorithm")));
  return CheckChoice("--algorithm", request.algorithm(), {"default", "paper"});
}

void ApplyModelFlags(const Arguments& arguments, v1::ModelFilter& filter);
// kExtentFlag and kDirectionFlags.
absl::Status ApplyDirectionFlags(const Arguments& arguments, v1::SceneRequest& request);
// Those, those of the placer and of models, and --sources.
absl::Status ApplySceneFlags(const Arguments& arguments, v1::SceneRequest& request);

// The one at --server, or else in this process with `threads` for each scene. Its versions are
// those of kVersionFlags; else a catalog's `earlier` ones, if they can still be made; else current.
absl::StatusOr<std::unique_ptr<pipeline::SceneMaker>> OpenMaker(const Arguments& arguments,
                                                                bool is_batch, int threads,
                                                                const v1::Versions& earlier);

// Into the folder of --out.
absl::Status WriteOutput(const Arguments& arguments, pipeline::Output output);

}  // namespace diorama::cli
