#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/assets.pb.h"
#include "diorama/v1/expander.pb.h"
#include "diorama/v1/renderer.pb.h"

namespace diorama::assets {

// The models that some things can get, to be drawn side by side.
class Sheet {
 public:
  using Choose =
      std::function<absl::StatusOr<v1::ChooseModelsReply>(const v1::ChooseModelsRequest&)>;

  // Each tile has its thing's name and a number, which `listing` explains.
  struct Page {
    std::string file;
    v1::RenderModelsRequest tiles;
    std::string listing;
  };

  // Tries seeds 1 to `seeds`. A `filter` that names libraries leaves placeholders out.
  Sheet(Choose choose, int seeds, v1::ModelFilter filter)
      : choose_(std::move(choose)), seeds_(seeds), filter_(std::move(filter)) {}

  // Passes over what an earlier place of the same styles had.
  absl::Status AddPlace(const v1::ExpandReply& contents);
  absl::Status AddThings(const std::vector<std::string>& names,
                         const std::vector<std::string>& styles, const v1::ListPlacesReply& known);

  void AddModel(const v1::Model& model) { models_[{model.name(), model.source()}] = model; }

  std::vector<Page> Pages(int tile_pixels) const;

 private:
  absl::Status Add(v1::ChooseModelsRequest request);

  Choose choose_;
  int seeds_;
  v1::ModelFilter filter_;
  std::set<std::pair<std::string, std::vector<std::string>>> asked_;
  std::map<std::pair<std::string, std::string>, v1::Model> models_;  // By thing, then by source.
};

}  // namespace diorama::assets
