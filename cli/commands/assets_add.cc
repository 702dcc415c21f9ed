// `assets add`, and the commands that list, export and remove what was added.

#include <iostream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/store_flags.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "common/words.h"
#include "services/assets/added/add_models.h"
#include "services/assets/collection.h"
#include "services/assets/messages.h"
#include "services/expander/handler.h"

namespace diorama::cli {
namespace {

constexpr char kDefaultLibrary[] = "mine";

absl::Status ListThings(const Environment& environment, assets::AddRequest& request) {
  ASSIGN_OR_RETURN(const auto expander, expander::Handler::Open(environment));
  ASSIGN_OR_RETURN(const v1::ListPlacesReply known, expander->ListPlaces({}));
  for (const v1::KnownName& listed : known.things()) {
    const assets::KnownThing thing = {listed.name(), assets::FromMessage(listed.size())};
    request.things.emplace(NameKey(thing.name), thing);
    for (const std::string& other : listed.synonyms())
      request.things.emplace(NameKey(other), thing);
  }
  return absl::OkStatus();
}

void PrintReport(const assets::AddReport& report) {
  int unknown = 0;
  bool has_boxes = false;
  for (const auto& [model, reading, replaced, is_known] : report.added) {
    std::cout << absl::StrFormat("%s %s: %s, %.2f x %.2f x %.2f m (%s), licence %s%s\n",
                                 replaced ? "replaced" : "added", model.id(),
                                 absl::StrJoin(model.names(), " / "), model.size().width(),
                                 model.size().height(), model.size().depth(), reading,
                                 model.credit().licence(), is_known ? "" : " *");
    unknown += is_known ? 0 : 1;
    has_boxes |= model.hash().empty();
  }
  PrintNotes(report.notes);
  if (unknown > 0) {
    std::cerr << "note: * no facts know that name, so check its size; name it for a thing that "
                 "rooms have, or add facts for it\n";
  }
  if (has_boxes) {
    std::cerr << "note: prefabs with no file are used when a scene has --libraries "
              << report.added.front().model.credit().library() << "\n";
  }
}

absl::Status Add(const Arguments& arguments) {
  const std::vector<std::string> paths = arguments.All("PATH");
  assets::AddRequest request{.paths = {paths.begin(), paths.end()},
                             .library = arguments.Text("--library", kDefaultLibrary)};
  for (const std::string field : assets::kDescriptionFields) {
    const std::string text = DecodeText(arguments.Text("--" + field));
    if (const absl::Status status = SetField(field, text, request.defaults); !status.ok()) {
      return absl::InvalidArgumentError("--" + std::string(status.message()));
    }
  }
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  RETURN_IF_ERROR(ListThings(environment, request));
  ProgressLine progress;
  const auto show = [&](size_t done, size_t total) {
    progress.Show(absl::StrFormat("converting %d of %d…", done + 1, total));
  };
  ASSIGN_OR_RETURN(const assets::AddReport report, AddModels(environment, request, show));
  progress.Wipe();
  PrintReport(report);
  if (report.refused.empty()) return absl::OkStatus();
  if (report.refused.size() == 1) return absl::InvalidArgumentError(report.refused.front());
  for (const std::string& refusal : report.refused) std::cerr << "refused " << refusal << "\n";
  return absl::InvalidArgumentError(
      absl::StrFormat("%d were refused, and %d added", report.refused.size(), report.added.size()));
}

absl::Status Remove(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  ASSIGN_OR_RETURN(const int count, assets::RemoveModels(environment, arguments.All("NAME")));
  std::cerr << "removed " << count << (count == 1 ? " model\n" : " models\n");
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
            {"--units", "UNIT", "m, cm, mm, in or ft; by default, as the file states or detected"},
            {"--up", "AXIS", "y or z; by default, as the file states or detected"},
            {"--turn", "DEGREES", "About the upright, to bring the front to +Z"},
            {"--title", "TEXT", "For the credits"},
            {"--author", "TEXT", "For the credits"},
            {"--licence", "ID", "An SPDX identifier, like CC-BY-4.0"},
            {"--prefab", "ID", "What your game calls it"},
            {"--helpers", "WHAT",
             "keep or drop (the default) collision hulls, coarse copies and shadows"}},
       .run = Add});
}

Command AssetsRemoveCommand() {
  return WithStoreFlags({.name = "remove",
                         .summary = "Take out added models, or a whole library of them",
                         .parameters = {{.name = "NAME",
                                         .help = "A library, or a model like mine/chair.glb",
                                         .required = true,
                                         .many = true}},
                         .run = Remove});
}

Command AssetsExportCommand() {
  return WithStoreFlags({.name = "export",
                         .summary = "Write the files that models were added from",
                         .parameters = {{.name = "NAME",
                                         .help = "A library, or a model like mine/chair.glb",
                                         .required = true,
                                         .many = true},
                                        {"--out", "DIR", "Where they go; this folder by default"}},
                         .run = Export});
}

Command AssetsLibrariesCommand() {
  return WithStoreFlags(
      {.name = "libraries",
       .summary = "List the libraries, with their numbers of models and their licences",
       .run = ListLibraries});
}

}  // namespace diorama::cli
