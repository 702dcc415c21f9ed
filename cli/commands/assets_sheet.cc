#include <algorithm>
#include <iostream>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/scene_flags.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "embedded/local_maker.h"
#include "pipeline/files/output_folder.h"

namespace diorama::cli {
namespace {

// With a few variants of a thing, this many draws rarely miss one.
constexpr int kDefaultSeeds = 12;
constexpr int kMaxSeeds = 200;
// Eight by five tiles fill a screen.
constexpr int kModelsPerPage = 40;
constexpr int kMinTile = 64;
constexpr int kMaxTile = 512;

// By thing, then by source.
using Variants = std::map<std::pair<std::string, std::string>, v1::Model>;

v1::Thing ThingNamed(const std::string& name, const v1::ListPlacesReply& known) {
  v1::Thing thing;
  thing.set_name(name);
  const auto found = std::ranges::find(known.things(), name, &v1::KnownName::name);
  if (found == known.things().end()) return thing;
  *thing.mutable_size() = found->size();
  *thing.mutable_synonyms() = found->synonyms();
  *thing.mutable_lineage() = found->lineage();
  return thing;
}

// What each place asks of assets, without what an earlier place of the same styles has asked.
absl::StatusOr<std::vector<v1::ChooseModelsRequest>> AskForPlaces(
    const std::vector<std::string>& places, pipeline::Stages& services) {
  std::vector<v1::ChooseModelsRequest> requests;
  std::set<std::pair<std::string, std::vector<std::string>>> asked;
  for (const std::string& place : places) {
    v1::ExpandRequest expand;
    expand.set_prompt(place);
    ASSIGN_OR_RETURN(const v1::ExpandReply reply, services.Expand(expand).get());
    const std::vector styles(reply.place().styles().begin(), reply.place().styles().end());
    v1::ChooseModelsRequest& request = requests.emplace_back();
    *request.mutable_styles() = reply.place().styles();
    for (const v1::Thing& thing : reply.items()) {
      if (asked.emplace(thing.name(), styles).second) *request.add_things() = thing;
    }
  }
  return requests;
}

absl::StatusOr<std::vector<v1::ChooseModelsRequest>> ReadRequests(
    const Arguments& arguments, embedded::EmbeddedServices& services) {
  if (arguments.Has("THINGS") + arguments.Has("--place") + arguments.Has("--all") != 1) {
    return absl::InvalidArgumentError("name some things, or give --place or --all");
  }
  if (arguments.Has("--place")) return AskForPlaces(arguments.All("--place"), services);
  ASSIGN_OR_RETURN(
      const v1::ListPlacesReply known,
      services.Ask<v1::ListPlacesReply>("Expander", "ListPlaces", v1::ListPlacesRequest()).get());
  if (arguments.Has("--all")) {
    std::vector<std::string> places;
    for (const v1::KnownName& place : known.places()) places.push_back(place.name());
    return AskForPlaces(places, services);
  }
  v1::ChooseModelsRequest request;
  for (const std::string& name : arguments.List("THINGS")) {
    *request.add_things() = ThingNamed(DecodeText(name), known);
  }
  for (const std::string& style : arguments.List("--style")) request.add_styles(DecodeText(style));
  return std::vector{request};
}

absl::Status CollectVariants(v1::ChooseModelsRequest request, int seeds,
                             embedded::EmbeddedServices& services, Variants& variants) {
  for (int seed = 1; seed <= seeds; ++seed) {
    request.set_seed(seed);
    ASSIGN_OR_RETURN(const v1::ChooseModelsReply reply, services.ChooseModels(request).get());
    for (const v1::ModelChoice& choice : reply.choices()) {
      for (const v1::Model& model : choice.models()) {
        if (model.placeholder() && !request.filter().libraries().empty()) continue;
        variants.try_emplace({choice.thing(), model.source()}, model);
      }
    }
  }
  return absl::OkStatus();
}

// Each tile has its thing's name and a number, which the listing on stdout explains.
absl::Status WritePages(const Variants& variants, int tile, const Arguments& arguments,
                        embedded::LocalMaker& maker, ProgressLine& progress) {
  const int pages = (variants.size() + kModelsPerPage - 1) / kModelsPerPage;
  v1::RenderModelsRequest all;
  all.set_tile(tile);
  for (const auto& [key, model] : variants) *all.add_models() = model;
  auto next = variants.begin();
  for (int page = 1; page <= pages; ++page) {
    progress.Show(absl::StrFormat("drawing page %d of %d…", page, pages));
    const std::string name = absl::StrFormat("sheet-%02d.png", page);
    v1::RenderModelsRequest request;
    request.set_tile(tile);
    std::string listing;
    for (; next != variants.end() && request.models_size() < kModelsPerPage; ++next) {
      v1::Model& model = *request.add_models() = next->second;
      model.set_name(absl::StrCat(request.models_size(), " ", next->first.first));
      absl::StrAppend(&listing, name, "\t", model.name(), "\t", model.source(), "\n");
    }
    ASSIGN_OR_RETURN(const std::string picture, maker.RenderModels(request));
    progress.Wipe();
    RETURN_IF_ERROR(WriteOutput(arguments, {"sheet", all, {{name, picture}}}));
    std::cout << listing << std::flush;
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
  ASSIGN_OR_RETURN(auto requests, ReadRequests(arguments, maker.services()));

  ProgressLine progress;
  Variants variants;
  for (size_t i = 0; i < requests.size(); ++i) {
    progress.Show(absl::StrFormat("choosing models, %d of %d…", i + 1, requests.size()));
    ApplyModelFlags(arguments, *requests[i].mutable_filter());
    RETURN_IF_ERROR(CollectVariants(requests[i], seeds, maker.services(), variants));
  }
  return WritePages(variants, tile, arguments, maker, progress);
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
                     {"--libraries", "LIST", "Only the models of these, and no placeholders"},
                     kOutFlag,
                     kOverwriteFlag,
                     kThreadsFlag},
      .run = Run};
}

}  // namespace diorama::cli
