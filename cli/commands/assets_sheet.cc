#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/scene_flags.h"
#include "common/status.h"
#include "common/utf8.h"
#include "embedded/local_maker.h"
#include "pipeline/files/output_folder.h"
#include "services/assets/sheet.h"

namespace diorama::cli {
namespace {

// With a few variants of a thing, this many draws rarely miss one.
constexpr int kDefaultSeeds = 12;
constexpr int kMaxSeeds = 200;
constexpr int kMaxOfALibrary = 2000;
constexpr int kMinTile = 64;
constexpr int kMaxTile = 512;

absl::Status AddLibraries(const Arguments& arguments, embedded::EmbeddedServices& services,
                          assets::Sheet& sheet) {
  for (const std::string& library : arguments.List("--libraries")) {
    v1::SearchModelsRequest request;
    request.set_words(absl::AsciiStrToLower(library) + "/");
    request.set_limit(kMaxOfALibrary);
    request.mutable_filter()->add_libraries(library);
    ASSIGN_OR_RETURN(const auto all,
                     services.Ask<v1::SearchModelsReply>("Assets", "SearchModels", request).get());
    if (!all.assets(0).source().starts_with(request.words())) {
      return Invalid(Quoted(library), " is no library that was added; name some things too");
    }
    for (const v1::Model& model : all.assets()) sheet.AddModel(model);
  }
  return absl::OkStatus();
}

absl::Status Fill(const Arguments& arguments, embedded::EmbeddedServices& services,
                  ProgressLine& progress, assets::Sheet& sheet) {
  const int ways = arguments.Has("THINGS") + arguments.Has("--place") + arguments.Has("--all");
  if (ways == 0 && arguments.Has("--libraries")) return AddLibraries(arguments, services, sheet);
  if (ways != 1) return Invalid("name some things, or give --place or --all, or only --libraries");
  ASSIGN_OR_RETURN(const v1::ListPlacesReply known, services.ListPlaces({}).get());
  if (arguments.Has("THINGS")) {
    progress.Show("choosing models…");
    return sheet.AddThings(arguments.List("THINGS"), arguments.List("--style"), known);
  }
  std::vector<std::string> places = arguments.All("--place");
  if (places.empty()) {
    for (const v1::KnownName& place : known.places()) places.push_back(place.name());
  }
  for (size_t i = 0; i < places.size(); ++i) {
    progress.Show(absl::StrFormat("choosing models, %d of %d…", i + 1, places.size()));
    v1::ExpandRequest request;
    request.set_prompt(places[i]);
    ASSIGN_OR_RETURN(const v1::ExpandReply contents, services.Expand(request).get());
    RETURN_IF_ERROR(sheet.AddPlace(contents));
  }
  return absl::OkStatus();
}

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const int seeds, arguments.Integer("--seeds", 1, kMaxSeeds, kDefaultSeeds));
  ASSIGN_OR_RETURN(const int tile, arguments.Integer("--tile", kMinTile, kMaxTile, 0));
  ASSIGN_OR_RETURN(const int threads, ReadThreads(arguments));
  const std::filesystem::path folder = arguments.Text("--out", ".");
  RETURN_IF_ERROR(pipeline::CheckOutputFolder(folder));
  embedded::LocalMaker maker(threads);
  v1::ModelFilter filter;
  ApplyModelFlags(arguments, filter);
  assets::Sheet sheet([&](const auto& asked) { return maker.services().ChooseModels(asked).get(); },
                      seeds, filter);
  ProgressLine progress;
  RETURN_IF_ERROR(Fill(arguments, maker.services(), progress, sheet));

  const std::vector<assets::Sheet::Page> pages = sheet.Pages(tile);
  v1::RenderModelsRequest all;
  for (const assets::Sheet::Page& page : pages) all.MergeFrom(page.tiles);
  for (int number = 0; const auto& [file, tiles, listing] : pages) {
    progress.Show(absl::StrFormat("drawing page %d of %d…", ++number, pages.size()));
    ASSIGN_OR_RETURN(const std::string picture, maker.RenderModels(tiles));
    progress.Wipe();
    RETURN_IF_ERROR(WriteOutput(arguments, {"sheet", all, {{file, picture}}}));
    std::cout << listing << std::flush;
  }
  return absl::OkStatus();
}

}  // namespace

Command AssetsSheetCommand() {
  return {
      .name = "sheet",
      .summary = "Draw every model that some things can get, as sheet-01.png and on",
      .parameters = {{.name = "THINGS", .help = "Like: sofa \"office chair\"", .many = true},
                     {.name = "--place", .value = "PLACE", .help = "Its things", .many = true},
                     {"--all", "", "The things of every place"},
                     {"--style", "LIST", "Style words for the named things, like medieval"},
                     {"--seeds", "N", absl::StrCat("Seeds to try; ", kDefaultSeeds, " by default")},
                     {"--tile", "PIXELS", "The side of each model's square; 200 by default"},
                     {"--libraries", "LIST",
                      "Only the models of these; with no things, all that was added to them"},
                     kOutFlag,
                     kOverwriteFlag,
                     kThreadsFlag},
      .run = Run};
}

}  // namespace diorama::cli
