#include <algorithm>
#include <deque>
#include <functional>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "cli/commands/commands.h"
#include "cli/model_flags.h"
#include "cli/progress_line.h"
#include "cli/server_access.h"
#include "cli/shared_flags.h"
#include "cli/story/story_flags.h"
#include "common/status_macros.h"
#include "embedded/embedded_services.h"
#include "embedded/outbox_blob_store.h"
#include "pipeline/world/world_maker.h"
#include "platform/json/json.h"
#include "services/mediator/level/handler.h"
#include "services/renderer/world/handler.h"

namespace diorama::cli {
namespace {

struct MadeWorld {
  v1::WorldReply reply;
  // The bytes of one of its files, by hash.
  std::function<absl::StatusOr<std::string>(const std::string&)> fetch;
};

absl::StatusOr<v1::WorldRequest> ReadRequest(const Arguments& arguments,
                                             const std::vector<std::string>& formats) {
  v1::WorldRequest request;
  request.set_glb(std::ranges::count(formats, "glb") > 0);
  request.set_picture(std::ranges::count(formats, "png") > 0);
  request.set_tiled(std::ranges::count(formats, "tmj") > 0);
  ASSIGN_OR_RETURN(const uint32_t seed, ReadSeed(arguments, kDefaultSeed));
  request.set_seed(seed);
  if (arguments.Has("--picture-size")) {
    const absl::StatusOr<PictureSize> size = ParsePictureSize(arguments.Text("--picture-size"));
    if (!size.ok()) return Blame("--picture-size", size.status());
    request.set_width(size->width);
    request.set_height(size->height);
  }
  ApplyModelFlags(arguments, *request.mutable_models());
  if (arguments.Has("--staging")) {
    RETURN_IF_ERROR(ReadJsonFile(arguments.Text("--staging"), *request.mutable_staging()));
  }
  ASSIGN_OR_RETURN(const v1::CreateSessionRequest story, ReadStoryArguments(arguments));
  request.set_domain(story.story().domain());
  request.set_problem(story.story().problem());
  request.set_domain_file(story.story().domain_file());
  request.set_problem_file(story.story().problem_file());
  request.set_player(story.settings().player());
  return request;
}

absl::StatusOr<MadeWorld> MakeHere(const v1::WorldRequest& request, int threads) {
  Environment environment = EmbeddedEnvironment();
  const auto outbox = std::make_shared<embedded::OutboxBlobStore>(environment.blobs);
  // Rooms are made side by side, each on one thread.
  environment.threads = 1;
  embedded::EmbeddedServices services(environment);
  environment.threads = threads;
  environment.blobs = outbox;
  const renderer::WorldHandler renderer(environment);
  const level::Handler levels;
  const pipeline::WorldStages stages{
      .rooms = services,
      .read = [&](const auto& order) { return levels.ReadLevel(order); },
      .plan = [&](const auto& order) { return levels.PlanLevel(order); },
      .render = [&](const auto& order) { return renderer.RenderWorld(order); },
      .side_by_side = threads};
  ASSIGN_OR_RETURN(const v1::Versions versions, services.Versions());
  ProgressLine progress;
  const auto show = [&](const std::string& step) { progress.Show(step + "…"); };
  ASSIGN_OR_RETURN(v1::WorldReply reply, pipeline::GenerateWorld(request, environment.folders.data,
                                                                 versions, stages, show));
  return MadeWorld{std::move(reply),
                   [outbox](const std::string& hash) { return outbox->Take(hash); }};
}

absl::StatusOr<MadeWorld> MakeOn(const std::string& server, const v1::WorldRequest& request) {
  ASSIGN_OR_RETURN(const gateway::Client client, ConnectTo(server));
  RETURN_IF_ERROR(Greet(client, server).status());
  const auto generate = [&] {
    return client.channel().Ask<v1::WorldReply>("/diorama.v1.Worlds/GenerateWorld", request, {});
  };
  ASSIGN_OR_RETURN(v1::WorldReply reply, gateway::PersistFor(kTerminalPatience, generate));
  return MadeWorld{std::move(reply), [client](const std::string& hash) {
                     return gateway::PersistFor(kTerminalPatience,
                                                [&] { return client.GetBlob(hash); });
                   }};
}

// The API calls an author's rules "staging", where a command's user knows a file.
absl::Status NameStagingFile(const absl::Status& status, const Arguments& arguments) {
  constexpr std::string_view kField = "staging: ";
  const std::string message(status.message());
  if (!arguments.Has("--staging") || !message.starts_with(kField)) return status;
  return {status.code(), arguments.Text("--staging") + ": " + message.substr(kField.size())};
}

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const auto formats, ReadFormatNames(arguments, {"json", "glb", "png", "tmj"}));
  ASSIGN_OR_RETURN(const v1::WorldRequest request, ReadRequest(arguments, formats));
  ASSIGN_OR_RETURN(const int threads, ReadThreads(arguments));
  const std::filesystem::path folder = arguments.Text("--out", ".");
  RETURN_IF_ERROR(CheckOutputFolder(folder));

  const std::string server = arguments.Text("--server");
  const absl::StatusOr<MadeWorld> made =
      server.empty() ? MakeHere(request, threads) : MakeOn(server, request);
  if (!made.ok()) return NameStagingFile(made.status(), arguments);

  std::deque<std::string> contents;
  std::vector<OutputFile> files;
  if (std::ranges::count(formats, "json") > 0) {
    files.push_back({"world.json", contents.emplace_back(ToJson(made->reply.world()))});
  }
  for (const v1::WorldFile& file : made->reply.files()) {
    ASSIGN_OR_RETURN(contents.emplace_back(), made->fetch(file.hash()));
    files.push_back({file.path(), contents.back()});
  }
  RETURN_IF_ERROR(WriteOutput(arguments, {"world", made->reply.world(), files}));
  for (const std::string& note : made->reply.world().notes()) std::cerr << "note: " << note << "\n";
  return absl::OkStatus();
}

}  // namespace

Command WorldCommand() {
  return {
      .name = "world",
      .summary = "Turn a PDDL story into a building of furnished rooms",
      .parameters = {{.name = "DOMAIN", .help = "A PDDL domain file", .required = true},
                     {.name = "PROBLEM", .help = "A PDDL problem file", .required = true},
                     OutFlag(),
                     OverwriteFlag(),
                     SeedFlag(),
                     {"--player", "NAME", "Who the player is (default: the X of (player X))"},
                     {"--staging", "FILE", "Your own rules for predicates, places and things"},
                     {"--formats", "LIST", "Which of json,glb,png,tmj to write; all by default"},
                     {"--picture-size", "WxH", "In pixels; 1920x1080 by default"},
                     LibrariesFlag(),
                     LicencesFlag(),
                     ThreadsFlag(),
                     ServerFlag()},
      .run = Run};
}

}  // namespace diorama::cli
