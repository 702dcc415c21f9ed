#include "cli/scene_flags.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "cli/messages.h"
#include "cli/remote_maker.h"
#include "common/parallel.h"
#include "common/words.h"
#include "embedded/local_maker.h"
#include "pipeline/batch/written_direction.h"
#include "pipeline/batch/written_values.h"
#include "pipeline/files/output_folder.h"
#include "pipeline/request_limits.h"
#include "platform/store/editions.h"

namespace diorama::cli {
namespace {

absl::Status ApplyEngineFlags(const Arguments& arguments, v1::EngineOptions& options) {
  const std::vector<std::string> names = arguments.List("--engine");
  for (const std::string& name : names) {
    RETURN_IF_ERROR(CheckChoice("--engine", name,
                                {"navmesh", "colliders", "spawns", "lights", "sockets", "joints",
                                 "all", "real-lights", "meshopt", "draco"}));
  }
  const auto wants = [&](const char* name) {
    return HasName(names, name) || HasName(names, "all");
  };
  options.set_navmesh(wants("navmesh"));
  options.set_colliders(wants("colliders"));
  options.set_spawn_points(wants("spawns"));
  options.set_lights(wants("lights") || HasName(names, "real-lights"));
  if (wants("sockets")) options.set_sockets(true);
  if (wants("joints")) options.set_joints(true);
  if (HasName(names, "real-lights")) options.set_real_lights(true);
  if (HasName(names, "meshopt")) options.set_compression(v1::EngineOptions::MESHOPT);
  if (HasName(names, "draco")) {
    if (options.has_compression()) return Invalid("--engine takes meshopt or draco, not both");
    options.set_compression(v1::EngineOptions::DRACO);
  }
  ASSIGN_OR_RETURN(const int64_t triangles,
                   arguments.Integer("--max-triangles", 1, std::numeric_limits<int32_t>::max(), 0));
  options.set_max_triangles(triangles);
  double radius = 0;
  if (!absl::SimpleAtod(arguments.Text("--agent-radius", "0"), &radius)) {
    return Invalid("--agent-radius needs a number of metres, like 0.3");
  }
  options.set_agent_radius(radius);
  return pipeline::ValidateEngineOptions(options);
}

void ApplyList(const Arguments& arguments, const std::string& flag,
               google::protobuf::RepeatedPtrField<std::string>* names) {
  if (arguments.Has(flag)) names->Clear();
  for (const std::string& name : arguments.List(flag)) names->Add(DecodeText(name));
}

// `version` starts as the current one.
absl::Status ChooseVersion(const Arguments& arguments, const std::string& flag,
                           const std::string& earlier, std::string* version) {
  const std::string asked = DecodeText(arguments.Text(flag));
  const std::string& choice = asked.empty() ? earlier : asked;
  if (asked == "current" || choice == *version) return absl::OkStatus();
  if (!SameInstalledData(choice, *version)) {
    if (asked.empty()) return absl::OkStatus();
    return absl::FailedPreconditionError(absl::StrCat(
        flag, " ", Quoted(asked), " was not made from the data that is installed, which is at ",
        *version, "; copy one from a scene.json of this installation"));
  }
  if (asked.empty()) {
    std::cerr << "note: going on with the version that this catalog was begun with; " << flag
              << " current takes the newer one\n";
  }
  *version = choice;
  return absl::OkStatus();
}

}  // namespace

absl::Status Blame(const std::string& where, const absl::Status& status) {
  return absl::IsInvalidArgument(status) ? Invalid(where, ": ", status.message()) : status;
}

absl::Status CheckChoice(const std::string& flag, const std::string& word,
                         const std::vector<std::string>& choices) {
  if (HasName(choices, word)) return absl::OkStatus();
  return Invalid(flag, " ", Quoted(word), " is unknown", SuggestOrList(word, choices));
}

absl::StatusOr<int> ReadThreads(const Arguments& arguments) {
  return arguments.Integer("--threads", 1, kMaxThreads, std::min(AvailableCores(), kMaxThreads));
}

absl::StatusOr<pipeline::Wanted> ReadWanted(const Arguments& arguments,
                                            std::vector<std::string> formats) {
  const std::vector<std::string> all = {"json", "glb", "png", "tmj"};
  if (arguments.Has("--formats")) formats = arguments.List("--formats");
  if (formats.empty()) return Invalid("--formats is empty; list some of ", absl::StrJoin(all, ","));
  for (const std::string& name : formats) RETURN_IF_ERROR(CheckChoice("--formats", name, all));
  pipeline::Wanted wanted{.json = HasName(formats, "json")};
  v1::GenerateRequest& request = wanted.request;
  request.set_glb(HasName(formats, "glb"));
  request.set_picture(HasName(formats, "png"));
  request.set_tiled(HasName(formats, "tmj"));
  if (const std::string flag = "--picture-size"; arguments.Has(flag)) {
    RETURN_IF_ERROR(Blame(flag, pipeline::ApplyPictureSize(arguments.Text(flag), request)));
  }
  RETURN_IF_ERROR(ApplyEngineFlags(arguments, *request.mutable_engine()));
  if (request.glb() || request.engine().ByteSizeLong() == 0) return wanted;
  return Invalid(
      "--engine, --agent-radius and --max-triangles change the GLB; add glb to --formats");
}

void ApplyModelFlags(const Arguments& arguments, v1::ModelFilter& filter) {
  ApplyList(arguments, "--libraries", filter.mutable_libraries());
  ApplyList(arguments, "--licences", filter.mutable_licences());
}

absl::Status ApplyDirectionFlags(const Arguments& arguments, v1::SceneRequest& request) {
  for (const char* field : pipeline::kDirectionFields) {
    const std::string flag = absl::StrReplaceAll(absl::StrCat("--", field), {{"_", "-"}});
    if (!arguments.Has(flag)) continue;
    RETURN_IF_ERROR(pipeline::ApplyDirection(field, arguments.Text(flag), request));
  }
  return absl::OkStatus();
}

absl::Status ApplySceneFlags(const Arguments& arguments, v1::SceneRequest& request) {
  RETURN_IF_ERROR(ApplyDirectionFlags(arguments, request));
  ApplyList(arguments, "--sources", request.mutable_sources());
  ApplyModelFlags(arguments, *request.mutable_models());
  return ApplyPlacerFlags(arguments, request);
}

absl::StatusOr<std::unique_ptr<pipeline::SceneMaker>> OpenMaker(const Arguments& arguments,
                                                                bool is_batch, int threads,
                                                                const v1::Versions& earlier) {
  const auto choose = [&](absl::StatusOr<v1::Versions> versions) -> absl::StatusOr<v1::Versions> {
    RETURN_IF_ERROR(versions.status());
    RETURN_IF_ERROR(ChooseVersion(arguments, "--knowledge-version", earlier.knowledge(),
                                  versions->mutable_knowledge()));
    RETURN_IF_ERROR(ChooseVersion(arguments, "--library-version", earlier.library(),
                                  versions->mutable_library()));
    return versions;
  };
  if (const std::string server = arguments.Text("--server"); !server.empty()) {
    ASSIGN_OR_RETURN(const gateway::Client client, Connect(arguments, server));
    ASSIGN_OR_RETURN(const v1::Versions versions, choose(Greet(client, server)));
    return MakeRemoteMaker(client, versions, is_batch);
  }
  auto maker = std::make_unique<embedded::LocalMaker>(threads);
  const bool is_asked = arguments.Has("--knowledge-version") || arguments.Has("--library-version");
  if (!is_asked && earlier.ByteSizeLong() == 0) return maker;
  ASSIGN_OR_RETURN(const v1::Versions versions, choose(maker->services().Versions()));
  return maker->At(versions);
}

absl::Status WriteOutput(const Arguments& arguments, pipeline::Output output) {
  ASSIGN_OR_RETURN(const auto notes,
                   pipeline::WriteOutput(arguments.Text("--out", "."), std::move(output),
                                         arguments.Has("--overwrite")));
  PrintNotes(notes);
  return absl::OkStatus();
}

}  // namespace diorama::cli
