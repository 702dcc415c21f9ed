// `assets add`, and the commands that list, export and remove what was added.

#include <chrono>
#include <iostream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/store_flags.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "platform/files/files.h"
#include "services/assets/added/add_models.h"
#include "services/assets/collection.h"
#include "services/assets/pack/review.h"
#include "services/expander/handler.h"

namespace diorama::cli {
namespace {

constexpr char kDefaultLibrary[] = "mine";
constexpr std::chrono::seconds kLogEvery(2);
const Parameter kNames = {"NAME", "", "A library, or a model like mine/chair.glb", true, true};

absl::Status Add(const Arguments& arguments) {
  const std::vector<std::string> paths = arguments.All("PATH");
  assets::AddRequest request{.paths = {paths.begin(), paths.end()},
                             .library = arguments.Text("--library", kDefaultLibrary)};
  for (const std::string field : assets::kDescriptionFields) {
    const std::string text = DecodeText(arguments.Text("--" + field));
    const absl::Status status = SetField(field, text, request.defaults);
    if (!status.ok()) return Invalid("--", status.message());
  }
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  ASSIGN_OR_RETURN(const auto expander, expander::Handler::Open(environment));
  ASSIGN_OR_RETURN(request.known, expander->ListPlaces({}));
  request.look_up = [&](const v1::LookUpThingsRequest& words) -> absl::StatusOr<assets::Meanings> {
    ASSIGN_OR_RETURN(const v1::LookUpThingsReply reply, expander->LookUpThings(words));
    return assets::MeaningsOf(words, reply);
  };
  const std::string manifest = arguments.Text("--save-manifest");
  if (std::error_code ignored; std::filesystem::exists(manifest, ignored)) {
    return Invalid("--save-manifest: ", manifest, " is there already; move it, or name another");
  }
  ProgressLine progress;
  auto logged = std::chrono::steady_clock::now();
  const auto show = [&](const assets::Progress& now) {
    const std::string text = absl::StrFormat("%s %d of %d…", now.step, now.done, now.total);
    progress.Show(text);
    if (ProgressLine::OnTerminal() || std::chrono::steady_clock::now() < logged + kLogEvery) return;
    logged = std::chrono::steady_clock::now();
    std::cerr << text << "\n";
  };
  ASSIGN_OR_RETURN(const assets::AddReport report, AddModels(environment, request, show));
  progress.Wipe();
  for (const assets::AddReport::Added& added : report.added) std::cout << added.Line() << "\n";
  PrintNotes(report.notes);
  PrintNotes(report.advice);
  if (!manifest.empty()) RETURN_IF_ERROR(WriteFileAtomically(manifest, WriteManifest(report)));
  if (std::ranges::any_of(report.added, [](auto& one) { return !one.model.pack().empty(); })) {
    std::cerr << "see them with `diorama assets sheet --libraries " << request.library
              << "`, and furnish with them alone by `diorama scene PLACE --missing omit`\n";
  }
  if (report.refused.empty()) return absl::OkStatus();
  if (report.refused.size() == 1) return absl::InvalidArgumentError(report.refused.front());
  for (const std::string& refusal : report.refused) std::cerr << "refused " << refusal << "\n";
  return Invalid(report.refused.size(), " were refused, and ", report.added.size(), " added");
}

absl::Status Remove(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  ASSIGN_OR_RETURN(const int count, assets::RemoveModels(environment, arguments.All("NAME")));
  std::cerr << "removed " << Counted(count, "model") << "\n";
  return absl::OkStatus();
}

absl::Status Export(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  const std::string folder = arguments.Text("--out", ".");
  ASSIGN_OR_RETURN(const std::vector<std::string> notes,
                   assets::ExportModels(environment, arguments.All("NAME"), folder));
  PrintNotes(notes);
  std::cerr << "wrote the files to " << folder << "\n";
  return absl::OkStatus();
}

absl::Status ListLibraries(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  ASSIGN_OR_RETURN(const auto collection, assets::Collection::Open(environment));
  for (const auto& [name, summary] : collection.summaries()) {
    std::cout << absl::StrFormat("%-18s %-8s %5d  %s\n", name,
                                 summary.is_builtin ? assets::kBuiltinLibraries : "added",
                                 summary.models, absl::StrJoin(summary.licences, ", "));
  }
  for (const char* name : {assets::kPolyHaven, assets::kOpenverse}) {
    std::cout << absl::StrFormat("%-18s %-8s %5s  %s\n", name, "online", "", assets::kPublicDomain);
  }
  return absl::OkStatus();
}

}  // namespace

Command AssetsAddCommand() {
  return WithStoreFlags(
      {.name = "add",
       .summary = "Add your own models, or the names and sizes of your game's prefabs",
       .parameters =
           {{.name = "PATH",
             .help = "GLB, glTF, OBJ, FBX, DAE, STL, sh3f, zip, a CSV manifest or a folder",
             .required = true,
             .many = true},
            {"--library", "NAME", "The library that they join; mine by default"},
            {"--name", "LIST", "The things that they stand for; by default, the file's name"},
            {"--style", "LIST", "The only places that they suit, like medieval"},
            {"--size", "WxHxD", "In metres; by default, from the file and its units"},
            {"--units", "UNIT",
             "m, cm, mm, in, ft or metres, like 0.75; by default, the pack's scale"},
            {"--up", "AXIS", "y or z; by default, as the file states or detected"},
            {"--turn", "DEGREES",
             "About the upright, to bring the front to +Z; by default, detected"},
            {"--title", "TEXT", "For the credits"},
            {"--author", "TEXT", "For the credits"},
            {"--licence", "ID", "An SPDX identifier, like CC-BY-4.0"},
            {"--prefab", "ID", "What your game calls it"},
            {"--helpers", "WHAT",
             "keep or drop (the default) collision hulls, coarse copies and shadows"},
            {"--role", "ROLE",
             "thing, dressed, part, figure, wall, doorway, window, floor or door"},
            {"--fit", "HOW",
             "pack (the default) keeps one scale for all; alone gives each its typical size"},
            {"--save-manifest", "FILE",
             "Write how each was read, to correct and keep as the pack's models.csv"}},
       .run = Add});
}

Command AssetsRemoveCommand() {
  return WithStoreFlags({.name = "remove",
                         .summary = "Take out added models, or a whole library of them",
                         .parameters = {kNames},
                         .run = Remove});
}

Command AssetsExportCommand() {
  return WithStoreFlags(
      {.name = "export",
       .summary = "Write the files that models were added from",
       .parameters = {kNames, {"--out", "DIR", "Where they go; this folder by default"}},
       .run = Export});
}

Command AssetsLibrariesCommand() {
  return WithStoreFlags(
      {.name = "libraries",
       .summary = "List the libraries, with their numbers of models and their licences",
       .run = ListLibraries});
}

}  // namespace diorama::cli
