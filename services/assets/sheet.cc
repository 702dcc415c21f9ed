#include "services/assets/sheet.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/status.h"
#include "common/utf8.h"

namespace diorama::assets {

absl::Status Sheet::AddPlace(const v1::ExpandReply& contents) {
  const std::vector styles(contents.place().styles().begin(), contents.place().styles().end());
  v1::ChooseModelsRequest request;
  *request.mutable_styles() = contents.place().styles();
  for (const v1::Thing& thing : contents.items()) {
    if (asked_.emplace(thing.name(), styles).second) *request.add_things() = thing;
  }
  return Add(std::move(request));
}

absl::Status Sheet::AddThings(const std::vector<std::string>& names,
                              const std::vector<std::string>& styles,
                              const v1::ListPlacesReply& known) {
  v1::ChooseModelsRequest request;
  for (const std::string& style : styles) request.add_styles(DecodeText(style));
  for (const std::string& name : names) {
    v1::Thing& thing = *request.add_things();
    thing.set_name(DecodeText(name));
    const auto found = std::ranges::find(known.things(), thing.name(), &v1::KnownName::name);
    if (found == known.things().end()) continue;
    *thing.mutable_size() = found->size();
    *thing.mutable_synonyms() = found->synonyms();
    *thing.mutable_lineage() = found->lineage();
  }
  return Add(std::move(request));
}

absl::Status Sheet::Add(v1::ChooseModelsRequest request) {
  *request.mutable_filter() = filter_;
  for (int seed = 1; seed <= seeds_; ++seed) {
    request.set_seed(seed);
    ASSIGN_OR_RETURN(const v1::ChooseModelsReply reply, choose_(request));
    for (const v1::ModelChoice& choice : reply.choices()) {
      for (const v1::Model& model : choice.models()) {
        if (model.placeholder() && !filter_.libraries().empty()) continue;
        models_.try_emplace({choice.thing(), model.source()}, model);
      }
    }
  }
  return absl::OkStatus();
}

std::vector<Sheet::Page> Sheet::Pages(int tile_pixels) const {
  // Eight by five tiles fill a screen.
  constexpr int kModelsPerPage = 40;
  std::vector<Page> pages;
  for (const auto& [key, model] : models_) {
    if (pages.empty() || pages.back().tiles.models_size() == kModelsPerPage) {
      pages.push_back({absl::StrFormat("sheet-%02d.png", pages.size() + 1)});
      pages.back().tiles.set_tile(tile_pixels);
    }
    auto& [file, tiles, listing] = pages.back();
    v1::Model& tile = *tiles.add_models() = model;
    tile.set_name(absl::StrCat(tiles.models_size(), " ", key.first));
    absl::StrAppend(&listing, file, "\t", tile.name(), "\t", model.source(), "\n");
  }
  return pages;
}

}  // namespace diorama::assets
